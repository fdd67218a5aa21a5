package dev.tunelens;

import dev.tunelens.testing.SharedData;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium on a report. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  /** Skips the test where there is no Chromium, except under CI. */
  Browser(Path downloads) {
    Optional<File> chromium = onPath("chromium").or(() -> onPath("google-chrome"));
    Optional<File> chromedriver = onPath("chromedriver");
    SharedData.require(
        chromium.isPresent() && chromedriver.isPresent(),
        "chromium and chromedriver are not both on the PATH");
    ChromeOptions options = new ChromeOptions().setBinary(chromium.get());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1300,1000",
        "--remote-debugging-pipe");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    options.setExperimentalOption(
        "prefs",
        Map.of(
            "download.default_directory",
            downloads.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.get()).build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
  }

  private static Optional<File> onPath(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, name))
        .filter(File::canExecute)
        .findFirst();
  }

  void open(Path page) {
    driver.get(page.toUri().toString());
    find("body[data-ready]");
  }

  /** Waits for an element. */
  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  void click(String selector) {
    run("arguments[0].click()", find(selector));
  }

  /** The text of each element that the pickers show. */
  List<String> texts(String selector) {
    Object texts =
        run(
            "return [...document.querySelectorAll(arguments[0])].filter(e => !e.closest('[hidden]')).map(e => e.textContent)",
            selector);
    return ((List<?>) texts).stream().map(String::valueOf).toList();
  }

  void pick(String picker, String choice) {
    driver.findElements(By.cssSelector("#" + picker + " option")).stream()
        .filter(option -> option.getText().equals(choice))
        .findFirst()
        .orElseThrow()
        .click();
  }

  /** Scrolls to each figure that is shown, waits until it has marks, and returns their number. */
  int drawAll() {
    List<WebElement> figures =
        driver.findElements(By.cssSelector("[data-scope]:not([hidden]) figure"));
    for (WebElement figure : figures) {
      run("arguments[0].scrollIntoView()", figure);
      figure.findElement(
          By.cssSelector(".main-svg .trace *, .main-svg .hm image, .main-svg .slice"));
    }
    return figures.size();
  }

  /** Console errors and warnings, and requests for anything but local data, since the last call. */
  List<String> complaints() {
    Stream<String> console =
        driver.manage().logs().get("browser").getAll().stream()
            .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
            .map(LogEntry::getMessage);
    Pattern remote = Pattern.compile("\"url\":\"(http|ws|ftp)");
    Stream<String> network =
        driver.manage().logs().get("performance").getAll().stream()
            .map(LogEntry::getMessage)
            .filter(
                event ->
                    event.contains("Network.requestWillBeSent") && remote.matcher(event).find());
    return Stream.concat(console, network).toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}

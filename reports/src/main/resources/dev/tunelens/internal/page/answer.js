// The buttons that copy a configuration, and that lead from the overview to a workload.

/**
 * Where the browser refuses the clipboard, the text is shown and selected instead.
 * @param {HTMLElement} button
 */
async function copySettings(button) {
  const styles = /** @type {HTMLSelectElement} */ (button.nextElementSibling);
  const settings = all("pre", button.parentElement ?? document)[styles.selectedIndex];
  try {
    await navigator.clipboard.writeText(settings.textContent ?? "");
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy settings"), 2000);
  } catch {
    settings.hidden = false;
    getSelection()?.selectAllChildren(settings);
  }
}

/** @param {HTMLElement} button */
function openWorkload(button) {
  const picker = /** @type {HTMLSelectElement} */ (document.getElementById("workload"));
  picker.selectedIndex = Number(button.dataset.workload);
  picker.dispatchEvent(new Event("change", { bubbles: true }));
  const next = button.closest("section")?.nextElementSibling;
  if (next instanceof HTMLElement) reveal(next);
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.matches("button[data-copy]")) copySettings(target);
  if (target.matches("button[data-workload]")) openWorkload(target);
});

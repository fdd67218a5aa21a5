// Unpacks the page's data, and draws what the pickers choose as it is scrolled to.

const PRINT_WIDTH = 660;
const all = (selector) => [...document.querySelectorAll(selector)];
const isShown = (node) => !node.closest("[hidden]");

function gunzip(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// An element's text: JSON as it stands, or else pieces that are gzipped and in base64, a line each.
async function unpack(id) {
  const text = document.getElementById(id).textContent;
  if (text.startsWith("{")) return text;
  return new Blob(await Promise.all(text.split("\n").map(gunzip))).text();
}

function applyPickers() {
  const chosen = ["workload", "metric"].map((id) => document.getElementById(id).selectedIndex);
  for (const block of all("[data-scope]")) {
    block.hidden = block.dataset.scope.split(",").some((position, i) => position >= 0 && Number(position) !== chosen[i]);
  }
  for (const section of all("section")) {
    section.querySelector(".nothing").hidden = section.querySelector("[data-scope]:not([hidden])") !== null;
  }
}

// On a phone the navigation scrolls sideways, and fades into an arrow while there is more of it.
function markMore() {
  const nav = document.querySelector("nav");
  const mark = () => nav.classList.toggle("more", nav.scrollLeft + nav.clientWidth < nav.scrollWidth - 2);
  nav.addEventListener("scroll", mark);
  addEventListener("resize", mark);
  mark();
}

async function start() {
  markMore();
  const [data, plotly] = await Promise.all([unpack("payload"), unpack("plotly")]);
  const payload = JSON.parse(data);
  element("script", document.head, plotly);

  const near = new Set();
  let printing = false;
  const drawNear = () => printing || [...near].filter(isShown).forEach((figure) => drawFigure(payload, figure));
  const drawTables = () => {
    for (const details of all("details[data-table][open]").filter(isShown)) {
      if (!details.querySelector("table")) drawTable(payload, details.dataset.table, details);
    }
  };

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) isIntersecting ? near.add(target) : near.delete(target);
    drawNear();
  }, { rootMargin: "600px" });
  all("figure").forEach((figure) => observer.observe(figure));

  document.addEventListener("toggle", drawTables, true);
  document.addEventListener("change", () => {
    applyPickers();
    drawTables();
    drawNear();
  });
  document.addEventListener("click", (event) => {
    if (event.target.dataset?.evidence === undefined) return;
    event.preventDefault();
    showEvidence(payload, event.target);
  });
  addEventListener("resize", () => requestAnimationFrame(drawNear));
  addEventListener("beforeprint", () => {
    printing = true;
    all("figure").filter(isShown).forEach((figure) => drawFigure(payload, figure, PRINT_WIDTH));
  });
  addEventListener("afterprint", () => {
    printing = false;
    drawNear();
  });

  applyPickers();
  drawTables();
  document.body.dataset.ready = "true";
  return payload;
}

const started = start();

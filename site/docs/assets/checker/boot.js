// The loader of the page's modules. It is a classic script, since a page opened from disk may load
// neither a module nor a worker.
if (location.protocol === "file:") {
  document.getElementById("ck-from-disk").hidden = false;
} else {
  // An older browser is warned and may still try, so that its games can at least be exported.
  const recent = [
    "DecompressionStream" in window,
    CSS.supports("selector(:has(a))"),
    CSS.supports("color: color-mix(in srgb, red, red)"),
  ];
  document.getElementById("ck-too-old").hidden = recent.every(Boolean);
  import("./main.js").catch((error) => {
    document.getElementById("ck-reason").textContent = error.message;
    document.getElementById("ck-failed").hidden = false;
    document.querySelector("#ck-failed button").addEventListener("click", () => location.reload());
  });
}

// A classic script, since a page opened from disk may load neither a module nor a worker.
if (location.protocol === "file:") {
  document.getElementById("ck-from-disk").hidden = false;
} else {
  import("./main.js").catch((error) => {
    document.getElementById("ck-reason").textContent = error.message;
    document.getElementById("ck-failed").hidden = false;
    document.querySelector("#ck-failed button").addEventListener("click", () => location.reload());
  });
}

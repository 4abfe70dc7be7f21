// Loads the page's modules, and says so where that fails. It is no module, so that it runs whatever else is missing.
import("./main.js").catch(() => {
  const [text, retry] = ["loading-text", "loading-retry"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  const isFile = location.protocol === "file:";
  text.textContent = isFile ? "This page works only at a web address." : "The page did not arrive whole. Check the connection.";
  document.querySelector("#loading progress")?.remove();
  retry.hidden = isFile;
  retry.addEventListener("click", async () => {
    // A reload alone would take a wrong file from the browser's cache again.
    const files = performance.getEntriesByType("resource");
    await Promise.allSettled(files.map(({ name }) => fetch(name, { cache: "reload" }).then((response) => response.blob())));
    location.reload();
  });
});

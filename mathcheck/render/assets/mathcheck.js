// Listeners sit on the document, so they outlast instant navigation.
document.addEventListener("input", ({ target }) => {
  if (!target.matches(".mc-slider input")) return;
  const { src, label } = JSON.parse(target.dataset.frames)[target.value];
  target.closest("figure").querySelector("img").src = src;
  target.nextElementSibling.value = label;
  target.setAttribute("aria-valuetext", label);
});

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".mc-copy-tex")) return;
  await navigator.clipboard.writeText(target.closest(".mc-display").firstElementChild.dataset.tex);
  target.textContent = "Copied";
});

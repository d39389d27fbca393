// Repairs what Material's markup leaves out for keyboards and screen readers.
document.querySelector(".md-search").setAttribute("aria-label", "Search");

document$.subscribe(() => {
  // A row of buttons on each code block is no landmark.
  for (const buttons of document.querySelectorAll(".md-code__nav")) buttons.setAttribute("role", "none");
  for (const table of document.querySelectorAll(".md-typeset__scrollwrap")) table.tabIndex = 0;
});

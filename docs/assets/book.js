// Repairs what Material's markup leaves out for keyboards and screen readers.
document.querySelector(".md-search").setAttribute("aria-label", "Search");

// Material lets the keyboard scroll code only where there is also a mouse, and never a table.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});

document$.subscribe(() => {
  scrollers.disconnect();
  for (const box of document.querySelectorAll("pre > code, .md-typeset__scrollwrap")) scrollers.observe(box);
  // A code block's buttons are no landmark, nor is each branch of the table of contents.
  for (const part of document.querySelectorAll(".md-code__nav, .md-nav--secondary nav")) {
    part.setAttribute("role", "none");
    part.removeAttribute("aria-label");
  }
});

// On Back, Material scrolls the page that is still showing, and notes that place over the right
// one if the earlier page is slow to come.
let returning;
addEventListener("popstate", ({ state }) => (returning = state && { ...state, path: location.pathname }));
document$.subscribe(() => {
  const { path, y } = returning ?? {};
  returning = null;
  if (path === location.pathname) setTimeout(() => scrollTo(0, y));
});

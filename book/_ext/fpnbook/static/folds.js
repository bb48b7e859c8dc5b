// The theme lets the keyboard into code that scrolls, but looks for such code only on a resize.
document.addEventListener("click", (event) => {
  if (event.target.closest(".toggle, summary")) window.dispatchEvent(new Event("resize"));
});

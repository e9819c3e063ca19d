// What the walk reads off the page.
() => ({
  cells: Object.fromEntries(
    [...document.querySelectorAll("input[type=text]")].map((box) => [box.ariaLabel, box.value]),
  ),
  board: [...document.querySelectorAll(".st-key-inputs .cb-pixels")].map((grid) =>
    [...grid.children].map((pixel) => +pixel.classList.contains("cb-on")).join(""),
  ),
  lines: [...document.querySelectorAll(".st-key-inputs .cb-picture-head input, .st-key-boxes input")].map(
    (box) => box.value,
  ),
  errors: [...document.querySelectorAll("[role=alert], [data-testid=stException]")].map(
    (each) => each.textContent,
  ),
  answer: [...document.querySelectorAll(".st-key-answer [data-testid=stMarkdown]")]
    .map((each) => each.textContent)
    .join(),
  state: document.documentElement.dataset.answer ?? "fresh",
  idle: Boolean(
    document.querySelector("[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]"),
  ),
});

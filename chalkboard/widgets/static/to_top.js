// A prompt's link stays on its page, so the browser would leave the new answer out of sight above.
export default class ToTop {
  constructor(host) {
    const scroll = ({ target }) => target.closest("a") && host.closest("[data-testid=stMain]").scrollTo({ top: 0 });
    host.closest(".st-key-what_ifs").addEventListener("click", scroll, { capture: true });
  }

  update() {}
}

// When the control in use goes away (the uploader, the seal's button), the heading of its part takes the focus.
// A download button, which is disabled while its file is made, gets the focus back.
export default function () {
  const lab = document.querySelector(".st-key-lab");
  let held, part;
  const remember = ({ target }) => ([held, part] = [target, target.closest('[class*="st-key-lab_part_"]')]);
  const observer = new MutationObserver((changes) => {
    if (!held || document.activeElement !== document.body) return;
    if (changes.some(({ target, attributeName }) => attributeName && target === held)) held.focus({ preventScroll: true });
    if (held.isConnected) return;
    const heading = part?.isConnected ? part.querySelector("h2") : lab.querySelector("h1");
    if (!heading) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    if (heading.matches("h1, :focus-visible")) heading.scrollIntoView({ block: "nearest" });
  });
  lab.addEventListener("focusin", remember);
  observer.observe(lab, { childList: true, subtree: true, attributeFilter: ["disabled"] });
  return () => (observer.disconnect(), lab.removeEventListener("focusin", remember));
}

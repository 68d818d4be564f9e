// The clipboard, and the keys that the editor shares with the browser.
/* exported clipboard */
const clipboard = {
  text: "", // A page may read the clipboard only during a paste, so this is what was last seen in it.

  copy(text) {
    clipboard.text = text;
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    // A page from a host without HTTPS has only the older way.
    if (navigator.clipboard) return void navigator.clipboard.writeText(text).catch(console.warn);
    document.addEventListener("copy", fill);
    document.execCommand("copy");
    document.removeEventListener("copy", fill);
  },
};

addEventListener("paste", (event) => {
  clipboard.text = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
});

// SDL would keep every key from the browser.
addEventListener("keydown", (event) => {
  const withControl = event.ctrlKey || event.metaKey;
  const isForAddressBar = /^r$/i.test(event.key) || (/^l$/i.test(event.key) && !event.shiftKey);
  if (/^F(5|11|12)$/.test(event.key) || (withControl && isForAddressBar)) event.stopImmediatePropagation();
  const pastes = (withControl && /^v$/i.test(event.key)) || (event.shiftKey && event.key === "Insert");
  if (pastes) event.preventDefault = () => {};
}, {capture: true});

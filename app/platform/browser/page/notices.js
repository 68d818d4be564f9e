// What the page says outside its canvas.
/* exported notices */
const notices = {
  hasFailed: false,

  describe(status, isBusy) {
    const line = document.getElementById("status");
    if (line.textContent !== status) line.textContent = status;
    document.body.ariaBusy = isBusy;
    document.getElementById("notice").hidden = !notices.hasFailed;
  },

  // With no words it goes away, and with no share it does not say how far it is.
  showProgress(words, share) {
    const box = document.getElementById("reading");
    box.hidden = !words;
    box.querySelector("span").textContent = words;
    if (share === undefined) box.querySelector("progress").removeAttribute("value");
    else box.querySelector("progress").value = share;
  },

  fail(words) {
    if (notices.hasFailed) return;
    notices.hasFailed = true;
    document.body.dataset.failed = "yes";
    document.getElementById("notice").hidden = false;
    document.getElementById("words").textContent = words;
  },

  crash(error) {
    console.error(error);
    notices.fail(`Tilescope has stopped (${error?.message ?? error}). Reload the page to get your work back.`);
  },
};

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

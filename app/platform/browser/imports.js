// The functions of imports.hpp, as an Emscripten library. They hand over to the scripts in page/.
/* global addToLibrary, FS, HEAPU8, UTF8ToString, stringToNewUTF8, getWasmTableEntry,
   address, arrivals, clipboard, fibers, gpu, notices, storage */

// Emscripten copies a function's source into the program, and this line after it.
const suspending = (name) => `if (fibers.canSuspend) _${name} = new WebAssembly.Suspending(_${name})`;

addToLibrary({
  page_can_suspend: () => fibers.canSuspend,
  page_run_fiber__deps: ["$getWasmTableEntry", "$stackSave", "$stackRestore"],
  page_run_fiber__postset: suspending("page_run_fiber"),
  page_run_fiber: (fiber, entry, stackTop) => fibers.run(fiber, getWasmTableEntry(entry), stackTop),
  page_suspend_fiber__postset: suspending("page_suspend_fiber"),
  page_suspend_fiber: () => fibers.suspend(),
  page_let_browser_work__postset: suspending("page_let_browser_work"),
  page_let_browser_work: () => fibers.letBrowserWork(),
  page_run_frames: (turn, argument) => void fibers.runFrames(getWasmTableEntry(turn), argument),
  page_now_ms: () => performance.now(),
  page_note_gpu_work: () => gpu.noteWork(),
  page_is_gpu_busy: () => gpu.isBusy(),

  page_start_facts__deps: ["$stringToNewUTF8", "$UTF8ToString", "$FS"],
  page_start_facts: () => stringToNewUTF8(JSON.stringify(address.startFacts())),
  page_take_arrival: () => arrivals.waiting.length && stringToNewUTF8(JSON.stringify(arrivals.waiting.shift())),
  page_pasted_text: () => stringToNewUTF8(clipboard.text),
  page_kept_in_tab: (key) => stringToNewUTF8(address.kept(UTF8ToString(key))),

  page_copy_text: (text) => clipboard.copy(UTF8ToString(text)),
  page_is_on_a_mac: () => /Mac|iP/.test(navigator.platform),
  page_describe: (status, controls, isBusy, hasUnkeptWork) => {
    document.getElementById("canvas").dataset.controls = UTF8ToString(controls);
    notices.describe(UTF8ToString(status), Boolean(isBusy));
    storage.hasUnkeptWork = Boolean(hasUnkeptWork);
  },
  page_keep_in_tab: (key, text) => address.keep(UTF8ToString(key), UTF8ToString(text)),
  page_show_failure: (words) => notices.fail(UTF8ToString(words)),
  page_forget_fragment: () => address.forgetFragment(),
  page_open_tab: (link) => void open(UTF8ToString(link), "_blank", "noopener"),
  page_pick_files: (wantsFolder) => arrivals.pick(Boolean(wantsFolder)),
  page_want_endings: (endings) => void (arrivals.usefulEndings = UTF8ToString(endings).split(" ")),
  page_is_given_alike: (number, name, path) => arrivals.isAlike(number, UTF8ToString(name), UTF8ToString(path)),
  page_put_given: (number, name, path) => arrivals.put(number, UTF8ToString(name), UTF8ToString(path)),
  page_copy_given: (number) =>
    arrivals.hold(new Map([...arrivals.held.get(number)].filter(([name]) => !arrivals.isZip(name)))),
  page_is_wanted: (name) => arrivals.isWanted(UTF8ToString(name)),
  page_add_given: (number, name, bytes, size) =>
    void arrivals.held.get(number).set(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size)),
  page_write_given: (number, name, path) =>
    FS.writeFile(UTF8ToString(path), arrivals.held.get(number).get(UTF8ToString(name))),
  page_release_given: (number) => void arrivals.held.delete(number),
  page_is_as_given: (path) => storage.asGiven.has(UTF8ToString(path)),
  page_download: (path) => storage.download(UTF8ToString(path)),
  page_take_lock: (name) => storage.takeLock(UTF8ToString(name)),
  page_release_lock: (name) => storage.releaseLock(UTF8ToString(name)),
});

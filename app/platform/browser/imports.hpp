// The functions that imports.js gives the program. For use inside platform/ only.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>

extern "C" {

/// Whether the browser can suspend WebAssembly. Without that, the next three must not be called.
bool page_can_suspend();
/// Starts or resumes a fiber, and returns when it has suspended itself or ended.
void page_run_fiber(void* fiber, void (*entry)(void*), void* stack_top);
void page_suspend_fiber();
/// Returns in a later task of the browser's.
void page_let_browser_work();
void page_run_frames(void (*turn)(void*), void* argument);
/// Cheaper than the steady clock.
double page_now_ms();
void page_note_gpu_work();
bool page_is_gpu_busy();

// Text that comes from the page is JSON unless it says otherwise, and belongs to the caller.
char* page_start_facts();
/// Null if there is none.
char* page_take_arrival();
/// Plain text.
char* page_pasted_text();
/// Plain text.
char* page_kept_in_tab(const char* key);

void page_copy_text(const char* text);
bool page_is_on_a_mac();
void page_describe(const char* status, const char* controls, bool is_busy, bool has_unkept_work);
void page_keep_in_tab(const char* key, const char* text);
void page_show_failure(const char* words);
void page_forget_fragment();
void page_open_tab(const char* address);
void page_pick_files(bool wants_folder);
/// With spaces between them.
void page_want_endings(const char* endings);
bool page_is_given_alike(int number, const char* name, const char* path);
void page_put_given(int number, const char* name, const char* path);
/// A new set of given files, with those of that one that are no zips. Returns its number.
int page_copy_given(int number);
/// Whether a file of this name in a folder would be taken.
bool page_is_wanted(const char* name);
void page_add_given(int number, const char* name, const char* bytes, unsigned size);
/// Writes it outside the files that the page keeps.
void page_write_given(int number, const char* name, const char* path);
void page_release_given(int number);
bool page_is_as_given(const char* path);
void page_download(const char* path);
bool page_take_lock(const char* name);
void page_release_lock(const char* name);
}

namespace tilescope {

inline std::string taken_text(char* from_page) {
  const std::unique_ptr<char, void (*)(void*)> owned(from_page, std::free);
  return owned ? owned.get() : "";
}

}  // namespace tilescope

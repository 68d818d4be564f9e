#include "platform/system.hpp"

#include <fcntl.h>
#include <io.h>

#include <atomic>

#include "platform/windows/handle.hpp"

namespace tilescope {
namespace {

bool has_handle(std::FILE* stream) {
  return _fileno(stream) >= 0 && _get_osfhandle(_fileno(stream)) > 0;
}

/// tilescope.exe starts without a console. If it was typed in one, it writes there.
void join_parents_console() {
  if (has_handle(stdout) && has_handle(stderr)) return;
  if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
  for (std::FILE* stream : {stdout, stderr}) {
    if (!has_handle(stream)) std::freopen("CONOUT$", "w", stream);
  }
}

/// The code page belongs to the console, which outlives the program.
struct Utf8Console {
  UINT before = GetConsoleOutputCP();

  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() {
    std::fflush(stdout);
    SetConsoleOutputCP(before);
  }
};

/// Otherwise a solver that has crashed waits for a debugger, and looks as if it hung.
LONG WINAPI end_at_once(EXCEPTION_POINTERS* crash) {
  TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
  return EXCEPTION_EXECUTE_HANDLER;
}

/// Windows hands a console's handler nothing but the event.
std::atomic<std::stop_source*>& watched_source() {
  static std::atomic<std::stop_source*> source = nullptr;
  return source;
}

BOOL WINAPI on_console_event(DWORD event) {
  constexpr UINT interrupted_status = 130;
  std::stop_source* source = watched_source();
  if (source == nullptr || (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)) return FALSE;
  // Windows' own way to end would wait for a write that is stuck.
  if (!source->request_stop()) TerminateProcess(GetCurrentProcess(), interrupted_status);
  return TRUE;
}

}  // namespace

void prepare_process() {
  join_parents_console();
  static const Utf8Console console;
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (has_handle(stream)) _setmode(_fileno(stream), _O_BINARY);
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // Children inherit this.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
}

void show_last_words(const std::string& words) {
  if (!has_handle(stderr)) MessageBoxW(nullptr, wide(words).c_str(), L"Tilescope", MB_ICONERROR);
}

Path own_program() {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return narrow(name);
}

int process_number() {
  return static_cast<int>(GetCurrentProcessId());
}

bool is_fancy_terminal(std::FILE* stream) {
  HANDLE console = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return !environment_value("NO_COLOR") && GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

struct InterruptWatch::Watcher {};

InterruptWatch::InterruptWatch() {
  watched_source() = &interrupted_;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

InterruptWatch::~InterruptWatch() {
  SetConsoleCtrlHandler(on_console_event, FALSE);
  watched_source() = nullptr;
}

void lower_thread_priority() {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

PrivateStreams take_standard_streams() {
  SetUnhandledExceptionFilter(end_at_once);
  const PrivateStreams streams{_fdopen(_dup(0), "rb"), _fdopen(_dup(1), "wb")};
  std::freopen("NUL", "r", stdin);
  _dup2(2, 1);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  // A plugin with a C runtime of its own asks Windows for the streams.
  SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
  SetStdHandle(STD_INPUT_HANDLE, nullptr);
  return streams;
}

}  // namespace tilescope

#include "platform/child.hpp"

#include <algorithm>
#include <array>

#include "platform/system.hpp"
#include "platform/windows/pipe.hpp"

namespace tilescope {
namespace {

/// The command that follows is for cmd.exe to split, which knows no escaped quotes.
constexpr std::string_view shell_switches = "/d /s /c";
constexpr int killed_status = 137;

/// So that the C runtime's rules give the argument back.
std::string quoted_argument(std::string_view argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : argument) {
    if (c == '"') text.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, '\\') + '"';
}

std::wstring command_line(const std::vector<std::string>& arguments) {
  std::wstring line = L'"' + wide_path(arguments.front()) + L'"';
  if (arguments.size() == 3 && arguments[1] == shell_switches)
    return line + wide(fmt::format(" {} \"{}\"", shell_switches, arguments[2]));
  for (std::size_t index = 1; index < arguments.size(); ++index)
    line += L' ' + wide(quoted_argument(arguments[index]));
  return line;
}

/// Each entry ends with a null, and the string's own null ends the list.
std::wstring environment_block(const std::map<std::string, std::string>& changes) {
  std::wstring block;
  for (const auto& [name, value] : changes)
    block.append(wide(name)).append(L"=").append(wide(value)).push_back(L'\0');
  wchar_t* const ours = GetEnvironmentStringsW();
  for (std::wstring_view entry = ours; !entry.empty(); entry = entry.data() + entry.size() + 1) {
    const std::wstring name(entry.substr(0, entry.find(L'=', 1)));
    const auto is_changed = [&](const auto& change) {
      return _wcsicmp(wide(change.first).c_str(), name.c_str()) == 0;
    };
    if (std::ranges::none_of(changes, is_changed)) block.append(entry) += L'\0';
  }
  FreeEnvironmentStringsW(ours);
  return block;
}

/// All that is in a job ends when its last handle closes, however this process dies.
Handle make_job(std::size_t memory_mib) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (memory_mib > 0) limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
  limits.ProcessMemoryLimit = memory_mib << 20U;
  Handle job(CreateJobObjectW(nullptr, nullptr));
  if (SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0)
    fail("cannot make a job for a program: {}", system_cause());
  return job;
}

/// The process is in the job from its start, and inherits only its streams, whatever other threads start.
Handle start_process(const Launch& launch, HANDLE job, std::array<HANDLE, 3> streams) {
  constexpr DWORD_PTR job_list_attribute = 0x2000D;  // MinGW's headers lack it.
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<char> storage(size);
  STARTUPINFOEXW start{};
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                            sizeof streams, nullptr, nullptr);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, job_list_attribute, &job, sizeof job, nullptr, nullptr);
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  start.StartupInfo.hStdInput = streams[0];
  start.StartupInfo.hStdOutput = streams[1];
  start.StartupInfo.hStdError = streams[2];

  const bool is_background = GetThreadPriority(GetCurrentThread()) < THREAD_PRIORITY_NORMAL;
  const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT |
                      (is_background ? BELOW_NORMAL_PRIORITY_CLASS : 0);
  std::wstring line = command_line(launch.arguments);
  const Path folder = full_path(launch.folder);
  std::wstring environment = environment_block(launch.environment);
  PROCESS_INFORMATION started{};
  const bool worked = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags, environment.data(),
                                     wide_path(folder).c_str(), &start.StartupInfo, &started) != 0;
  const DWORD cause = GetLastError();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (!worked) fail("cannot start a program in {}: {}", folder.string(), system_cause(cause));
  CloseHandle(started.hThread);
  return Handle(started.hProcess);
}

std::string ending_words(DWORD code) {
  constexpr DWORD error_severity = 0xC;
  if (code == EXCEPTION_ACCESS_VIOLATION) return "crashed (access violation)";
  if (code == EXCEPTION_STACK_OVERFLOW) return "crashed (stack overflow)";
  if (code >> 28U == error_severity) return fmt::format("crashed (exception {:#X})", code);
  return fmt::format("exited with status {}", static_cast<int>(code));
}

}  // namespace

struct Child::Handles {
  // We keep the child's end of its input too, to see how much it has read.
  ChildPipe input{ChildPipe::Way::to_child};
  ChildPipe output{ChildPipe::Way::from_child};
  ChildPipe errors{ChildPipe::Way::from_child};
  std::size_t bytes_written = 0;
  Handle process;
  Handle job;
};

std::vector<std::string> shell_command(const std::string& command) {
  return {environment_value("ComSpec").value_or("cmd.exe"), std::string(shell_switches), command};
}

void start_detached(const std::vector<std::string>& arguments) {
  // Windows hands a batch file to its shell, which would read a file's name as commands.
  if (Path(arguments.front()).has_extension({".bat", ".cmd"}))
    fail("{} is a batch file. Name the program that it starts", arguments.front());
  std::wstring line = command_line(arguments);
  STARTUPINFOW start{};
  start.cb = sizeof start;
  PROCESS_INFORMATION started{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &start, &started) ==
      0)
    fail("cannot start {}: {}", arguments.front(), system_cause());
  CloseHandle(started.hThread);
  CloseHandle(started.hProcess);
}

Child::Child(const Launch& launch) : handles_(std::make_unique<Handles>()) {
  Handles& handles = *handles_;
  handles.job = make_job(launch.memory_mib);
  handles.process = start_process(
      launch, handles.job.get(),
      {handles.input.childs_end.get(), handles.output.childs_end.get(), handles.errors.childs_end.get()});
  handles.output.childs_end = Handle();
  handles.errors.childs_end = Handle();
}

Child::~Child() {
  // A plugin's file stays locked until its process has gone.
  constexpr DWORD longest_wait_ms = 1000;
  TerminateJobObject(handles_->job.get(), killed_status);
  WaitForSingleObject(handles_->process.get(), longest_wait_ms);
}

bool Child::exchange(std::string_view& input, std::string& output, std::string& errors,
                     std::chrono::milliseconds patience) {
  Handles& handles = *handles_;
  const std::size_t unsent = input.size();
  handles.input.send(input);
  handles.bytes_written += unsent - input.size();
  const auto receive = [&] {
    // All that was printed before a reply comes with it: the read under way, and then the rest.
    const bool has_answered = handles.output.receive(output);
    const bool has_printed = handles.errors.receive(errors);
    if (has_printed) handles.errors.receive(errors);
    return has_answered || has_printed;
  };
  if (!receive() && handles.output.is_open()) {
    std::vector<HANDLE> events{handles.output.event(), handles.errors.event(),
                               input.empty() ? nullptr : handles.input.event()};
    std::erase(events, nullptr);
    WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                           static_cast<DWORD>(patience.count()));
    receive();
  }
  return handles.output.is_open();
}

void Child::close_input() {
  handles_->input.close();
}

bool Child::has_read_input() const {
  DWORD unread = 0;
  PeekNamedPipe(handles_->input.childs_end.get(), nullptr, 0, nullptr, &unread, nullptr);
  return unread < handles_->bytes_written;
}

Child::Ending Child::finish(std::string& errors, std::chrono::milliseconds patience) {
  close_input();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (bool ended = false; !ended;) {
    if (std::chrono::steady_clock::now() > deadline) {
      TerminateJobObject(handles_->job.get(), killed_status);
      return {killed_status, "stopped answering"};
    }
    ended = WaitForSingleObject(handles_->process.get(), 1) == WAIT_OBJECT_0;
    handles_->errors.receive(errors);
  }
  handles_->errors.receive(errors);
  DWORD code = 0;
  GetExitCodeProcess(handles_->process.get(), &code);
  return {static_cast<int>(code), ending_words(code)};
}

}  // namespace tilescope

/* Stands in for a user's program on Windows. Its first argument says for which. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

/* A game: it holds its log open with this sharing, and appends each line of its input. */
static int log_input(const char* path, DWORD sharing) {
  HANDLE log = CreateFileA(path, GENERIC_WRITE, sharing, NULL, OPEN_ALWAYS, 0, NULL);
  puts(log != INVALID_HANDLE_VALUE ? "open" : "locked");
  fflush(stdout);
  char line[65536];
  DWORD written = 0;
  while (fgets(line, sizeof line, stdin)) WriteFile(log, line, (DWORD)strlen(line), &written, NULL);
  return 0;
}

/* A solver that starts a program of its own, and then hangs. */
static int hang_with_a_child(const char* self) {
  char command[] = "helper sleep";
  STARTUPINFOA start = {.cb = sizeof start};
  PROCESS_INFORMATION started = {0};
  CreateProcessA(self, command, NULL, NULL, FALSE, 0, NULL, NULL, &start, &started);
  Sleep(INFINITE);
  return 0;
}

/* A solver that leaves every box at (20, 32). */
static int answer(void) {
  char line[65536];
  while (fgets(line, sizeof line, stdin)) {
    if (strstr(line, "\"moves\"")) puts("{\"results\": [[20, 32]]}");
    fflush(stdout);
  }
  return 0;
}

int main(int count, char** words) {
  const char* part = count > 1 ? words[1] : "";
  if (strcmp(part, "log") == 0) return log_input(words[2], FILE_SHARE_READ);
  if (strcmp(part, "private-log") == 0) return log_input(words[2], 0);
  if (strcmp(part, "hang") == 0) return hang_with_a_child("helper.exe");
  if (strcmp(part, "two words") == 0) return answer();
  Sleep(INFINITE);
  return 0;
}

/* Stands in for a user's program on Windows. Its first argument says for which. */
#include <stdio.h>
#include <stdlib.h>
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

/* A game with its driver: it follows its plan on a floor, and snags at x = 100. */
static int follow_plan(void) {
  FILE* files[3];
  const wchar_t* names[] = {L"/plan.txt", L"/report.txt", L"/log.jsonl"};
  for (int index = 0; index < 3; ++index) {
    wchar_t path[2 * MAX_PATH];
    GetEnvironmentVariableW(L"TILESCOPE_RUN", path, MAX_PATH);
    lstrcatW(path, names[index]);
    files[index] = _wfopen(path, index == 0 ? L"rb" : L"wb");
  }
  fclose(fopen("save.txt", "w"));
  fputs("{\"tilescope\": 1, \"map\": {\"rows\": [\"#........#\", \"##########\"]}}\n", files[2]);
  int frame = 0;
  char line[256];
  for (int x = 80; fgets(line, sizeof line, files[0]);) {
    const int dx = 2 * ((strstr(line, "K_RIGHT") != NULL) - (strstr(line, "K_LEFT") != NULL));
    for (long count = strncmp(line, "hold\t", 5) == 0 ? strtol(line + 5, NULL, 10) : 0; count > 0; --count) {
      const int to = x + dx < 16 || x + dx > 100 ? x : x + dx;
      fprintf(files[2],
              "{\"frame\": %d, \"from\": [%d, 4], \"size\": [12, 12], \"move\": [%d, 1], \"to\": [%d, 4]}\n",
              frame++, x, dx, to);
      x = to;
    }
  }
  fclose(files[2]);
  fprintf(files[1], "player\tplayer\t\t0\nframes\t%d\ndone\n", frame);
  return 0;
}

int main(int count, char** words) {
  const char* part = count > 1 ? words[1] : "";
  if (strcmp(part, "log") == 0) return log_input(words[2], FILE_SHARE_READ);
  if (strcmp(part, "private-log") == 0) return log_input(words[2], 0);
  if (strcmp(part, "hang") == 0) return hang_with_a_child("helper.exe");
  if (strcmp(part, "game") == 0) return follow_plan();
  if (strcmp(part, "two words") == 0) return answer();
  Sleep(INFINITE);
  return 0;
}

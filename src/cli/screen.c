#include "cli/screen.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <term.h>
#include <termios.h>

struct screen {
	SCREEN *curses;
	FILE *input, *output;
	int keyboard;
	int keeper; /* a socket to the process that restores the terminal if weir cannot */
};

static void write_capability(int fd, const char *text)
{
	if (text && write(fd, text, strlen(text)) < 0)
		_exit(EXIT_FAILURE);
}

/* A byte from weir means that it has done the work itself. */
static _Noreturn void keep(int terminal, int socket, const struct termios *modes)
{
	sigset_t all;
	char done;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	dup2(terminal, STDOUT_FILENO);
	dup2(socket, STDIN_FILENO);
	close_range(STDERR_FILENO, ~0U, 0);
	if (read(STDIN_FILENO, &done, sizeof(done)) == sizeof(done))
		_exit(EXIT_SUCCESS);
	tcsetattr(STDOUT_FILENO, TCSANOW, modes);
	write_capability(STDOUT_FILENO, keypad_local);
	write_capability(STDOUT_FILENO, cursor_normal);
	write_capability(STDOUT_FILENO, exit_ca_mode);
	_exit(EXIT_SUCCESS);
}

/* It is a grandchild, since capture waits for all of weir's children. */
static struct weir_error *start_keeper(struct screen *screen, const struct termios *modes)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return weir_error_from_errno(errno, "cannot take the terminal");
	pid_t child = fork();

	if (!child && !fork())
		keep(fileno(screen->output), ends[0], modes);
	if (!child)
		_exit(EXIT_SUCCESS);
	screen->keeper = ends[1];
	close(ends[0]);
	if (child < 0)
		return weir_error_from_errno(errno, "cannot take the terminal");
	waitpid(child, NULL, 0);
	return NULL;
}

static FILE *open_copy(int fd, const char *mode)
{
	return fdopen(fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), mode);
}

struct weir_error *screen_open(struct screen **result)
{
	struct screen *screen = *result = calloc(1, sizeof(*screen));
	bool has_keyboard = isatty(STDIN_FILENO);
	struct termios modes;

	if (!screen)
		return weir_error_no_memory();
	screen->keeper = -1;
	screen->output = open_copy(STDOUT_FILENO, "w");
	screen->input = has_keyboard ? open_copy(STDIN_FILENO, "r") : fopen("/dev/null", "re");
	if (!screen->output || !screen->input || tcgetattr(STDOUT_FILENO, &modes))
		return weir_error_from_errno(errno, "cannot take the terminal");
	screen->keyboard = has_keyboard ? fileno(screen->input) : -1;
	screen->curses = newterm(NULL, screen->output, screen->input);
	if (!screen->curses)
		return weir_error_create(
			"the terminal '%s' is not known; set TERM, or pipe the output through cat",
			getenv("TERM") ?: "");
	cbreak();
	noecho();
	nodelay(stdscr, true);
	curs_set(0);
	endwin();
	return start_keeper(screen, &modes);
}

void screen_close(struct screen *screen)
{
	if (!screen)
		return;
	if (screen->curses && !isendwin())
		endwin();
	if (screen->curses)
		delscreen(screen->curses);
	if (screen->keeper >= 0)
		send(screen->keeper, "", 1, MSG_NOSIGNAL);
	weir_cleanup_close(&screen->keeper);
	weir_cleanup_fclose(&screen->input);
	weir_cleanup_fclose(&screen->output);
	free(screen);
}

int screen_fd(const struct screen *screen)
{
	return screen->keyboard;
}

int screen_key(struct screen *screen)
{
	int key = isendwin() ? ERR : getch();

	return key == ERR ? 0 : key;
}

int screen_begin(struct screen *screen)
{
	erase();
	return LINES;
}

int screen_put(struct screen *screen, int line, int end, const char *text, size_t size, int marked)
{
	for (const char *stop = text + size, *next; text < stop && line < end;
	     text = next + 1, line++) {
		next = memchr(text, '\n', stop - text) ?: stop;
		mvaddnstr(line, 0, text, WEIR_MIN(next - text, COLS));
		if (marked-- > 0)
			mvchgat(line, 0, -1, A_REVERSE, 0, NULL);
	}
	return line;
}

void screen_show(struct screen *screen, bool whole)
{
	clearok(curscr, whole);
	refresh();
}

/* Arguments that a probe cannot copy, or not at once. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "scenes.h"

enum {
	PAGE = 4096,
	MANY_ARGUMENTS = 5000,
	LONG_ARGUMENT = 100 * 1024,
	MANY_PIECES = 1024,
};

/* The text, on a page that this process has not touched. */
static char *untouched(const char *text)
{
	int fd = memfd_create("text", 0);

	CHECK(write(fd, text, strlen(text) + 1) > 0);
	char *page = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE, fd, 0);

	close(fd);
	return page;
}

static void cold(void)
{
	int ends[2];

	CHECK(chdir(untouched("/cold/path")) < 0);
	CHECK(write(-1, untouched("refused unread"), 14) < 0);
	CHECK(!pipe(ends));
	CHECK(write(ends[1], untouched("cold data"), 9) == 9);
}

static void cold_and_blocked(void)
{
	open(untouched(scene_arguments[0]), O_RDONLY);
}

static void edges(void)
{
	char *page =
		mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	munmap(page + PAGE, PAGE);
	CHECK(chdir(memcpy(page + PAGE - sizeof("/edge"), "/edge", sizeof("/edge"))) < 0);
	CHECK(chdir((char *)0x1000) < 0 && errno == EFAULT);
}

static void exec_cold(void)
{
	execle(untouched(scene_arguments[0]), untouched("first"), untouched("second"), NULL,
	       (char *[]){ untouched("A=b"), NULL });
	CHECK(0);
}

static void exec_cold_at(void)
{
	execveat(open("/bin", O_PATH), untouched("true"), (char *[]){ untouched("first"), NULL },
		 (char *[]){ NULL }, 0);
	CHECK(0);
}

static void exec_many(void)
{
	static char *words[MANY_ARGUMENTS + 1];

	for (int i = 0; i < MANY_ARGUMENTS; i++)
		CHECK(asprintf(&words[i], "word%d", i) > 0);
	execve(scene_arguments[0], words, (char *[]){ "A=b", NULL });
	CHECK(errno == ENOENT);
}

static void exec_long(void)
{
	static char word[LONG_ARGUMENT + 1];

	memset(word, 'x', LONG_ARGUMENT);
	execve("/bin/true", (char *[]){ "true", word, "last", NULL }, (char *[]){ NULL });
	CHECK(0);
}

static void pieces(void)
{
	static struct iovec vector[MANY_PIECES];

	for (int i = 0; i < MANY_PIECES; i++)
		vector[i].iov_len = asprintf((char **)&vector[i].iov_base, "piece%d", i);
	CHECK(writev(open("/dev/null", O_WRONLY), vector, MANY_PIECES) > 0);
	for (int i = 0; i < MANY_PIECES; i++)
		memset(vector[i].iov_base, '!', vector[i].iov_len);
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "cold", cold },
		{ "cold-and-blocked", cold_and_blocked },
		{ "edges", edges },
		{ "exec-cold", exec_cold },
		{ "exec-cold-at", exec_cold_at },
		{ "exec-many", exec_many },
		{ "exec-long", exec_long },
		{ "pieces", pieces },
		{ NULL },
	};

	return play_scene(scenes, argv);
}

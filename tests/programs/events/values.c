/* Functions whose arguments point to things, and static probes. */
#define _SDT_HAS_SEMAPHORES 1
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/sdt.h>

#include "scenes.h"

#define KEPT __attribute__((noipa))
#define SEMAPHORE(name) __attribute__((section(".probes"))) volatile unsigned short name##_semaphore

enum colour {
	NONE = -1,
	RED,
	GREEN
};

struct request {
	int id;
	const char *path;
	enum colour colour;
	char tag[8];
	struct {
		short x, y;
	} place;
	int small : 3;
	unsigned char bytes[2];
	struct request *next;
};

SEMAPHORE(shop_sold);
SEMAPHORE(shop_closed);
SEMAPHORE(plugin_ran);
int stock = 9;

KEPT const char *handle(struct request *request, enum colour colour)
{
	return request && request->id == 42 ? "found" : NULL;
}

KEPT long many(int a, int b, int c, int d, int e, int f, const char *seventh, short eighth)
{
	return a + b + c + d + e + f + eighth;
}

KEPT int greet(const char *name)
{
	return name == NULL;
}

KEPT int exchange(const void *sent, int size, void *received)
{
	memcpy(received, "pong!!!!", 8);
	return size < 0 ? -1 : 4;
}

KEPT int overwrite(const char *text)
{
	*(char *)text = 'X';
	return 1;
}

static void requests(void)
{
	struct request last = { 7, "/last" };
	struct request first = { 42, "/first", GREEN, "tag", { 1, -2 }, -3, { 4, 5 }, &last };

	handle(&first, RED);
	handle(&last, NONE);
	handle(NULL, 5);
	many(1, 2, 3, 4, 5, 6, "on the stack", -8);
}

static void strings(void)
{
	char changed[] = "before";

	greet("a \"short\" one\n");
	greet("one that is longer than thirty-two bytes");
	greet(NULL);
	greet((const char *)0x1000);
	overwrite(changed);
	puts(getenv("SHOP_URL") ?: "");
}

static void long_string(void)
{
	static char text[2000];

	memset(text, 'a', sizeof(text) - 2);
	text[sizeof(text) - 2] = 'z';
	greet(text);
}

static void buffers(void)
{
	char received[8];

	exchange("ping\0ping", 6, received);
	exchange("unsent", -1, received);
}

/* The text lies across two pages of a file, and neither is resident. */
static void absent(void)
{
	int file = memfd_create("text", 0);

	CHECK(ftruncate(file, 8192) == 0 && pwrite(file, "far away", 8, 4092) == 8);
	greet((char *)mmap(NULL, 8192, PROT_READ, MAP_PRIVATE, file, 0) + 4092);
}

void run_plugin(void)
{
	if (plugin_ran_semaphore)
		DTRACE_PROBE1(plugin, ran, 5);
}

static void probes(void)
{
	static const char *const goods[] = { "pear", "plum" };

	for (int index = 0; index < 2; index++) {
		mark(1);
		if (shop_sold_semaphore)
			DTRACE_PROBE4(shop, sold, goods[index], -index, stock, 3);
		mark(2);
		DTRACE_PROBE(shop, closed);
	}
}

static void loads(void)
{
	((void (*)(void))dlsym(dlopen(scene_arguments[0], RTLD_NOW), "run_plugin"))();
}

int main(int argc, char **argv)
{
	static const struct scene scenes[] = {
		{ "requests", requests }, { "strings", strings },
		{ "buffers", buffers },	  { "absent", absent },
		{ "probes", probes },	  { "loads", loads },
		{ "long", long_string },  { 0 },
	};

	return play_scene(scenes, argv);
}

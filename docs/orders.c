/* The program of recipes.md. It has several faults. */
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

long stock = 10;

static void load_config(void)
{
	int fd = open("orders.conf", O_RDONLY);

	if (fd < 0)
		fd = open("/etc/orders.conf", O_RDONLY);
	if (fd < 0)
		puts("using the defaults");
}

static void ask_supplier(void)
{
	poll(NULL, 0, 1500);
}

static void sell(long count)
{
	stock -= count;
}

static void save(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);

	write(fd, &stock, sizeof(stock));
	close(fd);
}

int main(void)
{
	load_config();
	ask_supplier();
	sell(3);
	sell(6);
	sell(4);
	save("stock.bin");
	return 0;
}

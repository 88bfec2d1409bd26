/*
 * A server that has a thread for each connection and answers each request with a file, and its
 * clients.
 *
 *   server serve CONNECTIONS FILE             prints its port, and ends with the last connection
 *   server ask CONNECTIONS PORT MILLISECONDS  prints requests a second, and their p99 in ns
 */
#include <err.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
	MOST_CONNECTIONS = 64,
	MOST_REQUESTS = 1 << 24,
	MESSAGE_SIZE = 4096,
};

static const char *file;
static long deadline;
static long times[MOST_REQUESTS];
static atomic_long requests;

static long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000 + time.tv_nsec;
}

static void *answer(void *argument)
{
	int connection = (int)(long)argument;
	char message[MESSAGE_SIZE];

	while (recv(connection, message, sizeof(message), 0) > 0) {
		int page = open(file, O_RDONLY);
		ssize_t size = read(page, message, sizeof(message));

		if (size <= 0 || close(page) || send(connection, message, size, 0) != size)
			err(1, "cannot answer");
	}
	return NULL;
}

/* A message is far smaller than a segment on loopback, so it arrives whole. */
static void *ask(void *argument)
{
	static const char request[] = "GET /page HTTP/1.1\r\nHost: localhost\r\n\r\n";
	int connection = (int)(long)argument;
	char message[MESSAGE_SIZE];

	for (long start = now(); start < deadline; start = now()) {
		if (send(connection, request, strlen(request), 0) < 0 ||
		    recv(connection, message, sizeof(message), 0) <= 0)
			err(1, "cannot ask");
		times[requests++ % MOST_REQUESTS] = now() - start;
	}
	close(connection);
	return NULL;
}

static void run_threads(void *(*work)(void *), const int *connections, int count)
{
	pthread_t threads[MOST_CONNECTIONS];

	for (int i = 0; i < count; i++) {
		if (pthread_create(&threads[i], NULL, work, (void *)(long)connections[i]))
			errx(1, "cannot start a thread");
	}
	for (int i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
}

static void serve(struct sockaddr_in address, int count)
{
	int listener = socket(AF_INET, SOCK_STREAM, 0);
	int connections[MOST_CONNECTIONS];
	socklen_t size = sizeof(address);

	if (bind(listener, &address, size) || listen(listener, count) ||
	    getsockname(listener, &address, &size))
		err(1, "cannot listen");
	dprintf(STDOUT_FILENO, "%d\n", ntohs(address.sin_port));
	for (int i = 0; i < count; i++)
		connections[i] = accept(listener, NULL, NULL);
	run_threads(answer, connections, count);
}

static int compare(const void *left, const void *right)
{
	long difference = *(const long *)left - *(const long *)right;

	return (difference > 0) - (difference < 0);
}

static void load(struct sockaddr_in address, int count, long milliseconds)
{
	int connections[MOST_CONNECTIONS];

	for (int i = 0; i < count; i++) {
		connections[i] = socket(AF_INET, SOCK_STREAM, 0);
		if (connect(connections[i], &address, sizeof(address)))
			err(1, "cannot connect");
	}
	long start = now();

	deadline = start + milliseconds * 1000000;
	run_threads(ask, connections, count);
	double seconds = (double)(now() - start) / 1e9;
	long kept = requests < MOST_REQUESTS ? requests : MOST_REQUESTS;

	qsort(times, kept, sizeof(*times), compare);
	printf("%.0f %ld\n", (double)requests / seconds, times[kept * 99 / 100]);
}

int main(int argc, char **argv)
{
	struct sockaddr_in address = { AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
	int count = argc > 3 ? atoi(argv[2]) : 0;

	if (count < 1 || count > MOST_CONNECTIONS)
		errx(2, "give 1 to %d connections", MOST_CONNECTIONS);
	if (argc == 4 && !strcmp(argv[1], "serve")) {
		file = argv[3];
		serve(address, count);
	} else if (argc == 5 && !strcmp(argv[1], "ask")) {
		address.sin_port = htons(atoi(argv[3]));
		load(address, count, atol(argv[4]));
	} else {
		errx(2, "say serve or ask");
	}
	return 0;
}

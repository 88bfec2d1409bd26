/*
 * Socket addresses, options and control messages of every kind and length. No call reaches a
 * socket.
 *
 * Also with: -X raw
 * Also with: -X verbose
 */
#include <sys/socket.h>

#include "../calls.h"

enum {
	ROOM_SIZE = 256,
};

static unsigned char *patterned_end, *zeros_end;

static void sweep_addresses(void)
{
	for (uint16_t family = 0; family <= AF_MCTP + 1; family++) {
		/* strace lets the address of a transport run on past its union. */
		size_t longest = family == AF_RXRPC ? 36 : 132;

		for (size_t size = sizeof(family); size <= longest; size += size < 40 ? 1 : 4) {
			unsigned char *ends[] = { patterned_end, zeros_end };

			for (size_t i = 0; i < COUNT(ends); i++) {
				unsigned char *address = ends[i] - size;
				uint16_t covered;

				memcpy(&covered, address, sizeof(covered));
				CALL(connect, -1, memcpy(address, &family, sizeof(family)), size);
				memcpy(address, &covered, sizeof(covered));
			}
		}
		/* strace names the protocols of IrDA after those of CAN. */
		for (int protocol = 0; protocol < 40 && family != AF_IRDA; protocol++)
			CALL(socket, family, -1, protocol);
	}
}

static void sweep_radio(void)
{
	static const char signs[][8] = { "VALID \2", "N0CALL\17", "A B   ",
					 "abcdef\3", "      ",	  "AB\1   " };
	unsigned char *address = edge(NULL, 100);

	address[0] = AF_AX25;
	for (size_t i = 0; i < COUNT(signs); i++) {
		for (size_t at = 0; at < 7; at++)
			address[2 + at] = address[16 + 7 * i + at] = signs[i][at] << 1;
		CALL(connect, -1, address, 16);
	}
	for (address[12] = 0; address[12] < 10; address[12]++) {
		for (size_t size = 16; size <= 100; size += 7 - size / 80)
			CALL(connect, -1, address, size);
	}
}

/* Sets each 16-bit word of an address to many numbers. */
static void sweep_words(const uint16_t *seed, size_t size)
{
	static const uint16_t numbers[] = { 0,	  1,	2,    3,    6,	    10,	    16,	   24,
					    28,	  0x40, 0x41, 0x7f, 0x80,   0x81,   0xff,  0x100,
					    2500, 2501, 2502, 2503, 0x1001, 0x1002, 0xffff };
	uint16_t *address = edge(seed, size);

	for (size_t word = 1; word < size / 2; word++) {
		for (size_t i = 0; i < COUNT(numbers); i++) {
			address[word] = numbers[i];
			CALL(connect, -1, address, size);
		}
		address[word] = seed[word];
	}
}

static void sweep_option(int level, int name, bool at_length)
{
	static const int sizes[] = { 4, 0, 1, 3, 5, 8, 11, 12, 16, 20, 21, 136, 140 };
	static int *length;

	length = length ?: EDGE(int, 0);
	for (size_t i = 0; i < (at_length ? COUNT(sizes) : 1); i++) {
		*length = sizes[i];
		for (int missing = 0; missing <= at_length; missing++) {
			void *value = patterned_end - sizes[i] + missing;

			CALL(setsockopt, -1, level, name, value, sizes[i]);
			CALL(getsockopt, -1, level, name, value, length);
		}
	}
}

static void sweep_options(void)
{
	static const int decoded[] = { SOL_SOCKET, 0, 6, 41, SOL_RAW, SOL_PACKET, SOL_NETLINK };

	for (size_t i = 0; i < COUNT(decoded); i++) {
		/* Only strace 7.2 knows IP_LOCAL_PORT_RANGE and IP_PROTOCOL, and not in a 32-bit
		 * program. */
		for (int name = 0; name < 76; name++) {
			if (sizeof(long) == 8 || decoded[i] || (name != 51 && name != 52))
				sweep_option(decoded[i], name, true);
		}
	}
	for (int level = 255; level < 290; level++) {
		for (int name = 0; name < 8; name++)
			sweep_option(level, name, false);
	}
}

static void sweep_controls(int level)
{
	for (int type = 0; type < 66; type++) {
		/* On i386, strace knows no newer types. */
		if (sizeof(long) == 4 && (type == 4 || type == 52))
			continue;
		for (size_t size = 0; size <= 52; size += size < 8 || size % 4 ? 1 : 3) {
			size_t length = CMSG_LEN(size);
			unsigned char room[ROOM_SIZE];
			struct msghdr message = { .msg_control = room, .msg_controllen = length };

			memcpy(room, &(struct cmsghdr){ length, level, type }, CMSG_LEN(0));
			memcpy(room + CMSG_LEN(0), patterned_end - ROOM_SIZE, size);
			CALL(sendmsg, -1, &message, 0);
		}
	}
}

static void calls(void)
{
	patterned_end = (unsigned char *)pattern(ROOM_SIZE) + ROOM_SIZE;
	zeros_end = (unsigned char *)edge(NULL, ROOM_SIZE) + ROOM_SIZE;
	PRETEND(setsockopt);
	PRETEND(getsockopt);
	PRETEND_FAILURE(socket, EACCES);
	sweep_addresses();
	sweep_radio();
	sweep_words((uint16_t[18]){ AF_RXRPC, 1, SOCK_DGRAM, 28, AF_INET, 80 }, 36);
	sweep_words((uint16_t[18]){ AF_RXRPC, 1, SOCK_DGRAM, 28, AF_INET6, 80 }, 36);
	sweep_words((uint16_t[10]){ AF_IEEE802154, 0, 2 }, 20);
	sweep_words((uint16_t[48]){ AF_NFC }, 96);
	sweep_words((uint16_t[7]){ AF_BLUETOOTH }, 14);
	sweep_options();
	sweep_controls(SOL_SOCKET);
	sweep_controls(0);
}

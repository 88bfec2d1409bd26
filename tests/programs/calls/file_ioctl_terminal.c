/*
 * ioctl on terminals and consoles, and the names of requests.
 *
 * Also with: -y
 * Also with: -X verbose
 */
#include <asm/ioctls.h>
#include <asm/termbits.h>
#include <asm/termios.h>
#include <linux/kd.h>

#include "file_ioctl.h"

#define TERMIOS sizeof(struct termios)
#define TERMIOS2 sizeof(struct termios2)
#define TERMIO sizeof(struct termio)

/* clang-format off */
static const struct request requests[] = {
	{ TCGETS, TERMIOS }, { TCSETS, TERMIOS }, { TCSETSW, TERMIOS }, { TCSETSF, TERMIOS },
	{ TIOCGLCKTRMIOS, TERMIOS }, { TIOCSLCKTRMIOS, TERMIOS },
	{ TCGETS2, TERMIOS2 }, { TCSETS2, TERMIOS2 }, { TCSETSW2, TERMIOS2 }, { TCSETSF2, TERMIOS2 },
	{ TCGETA, TERMIO }, { TCSETA, TERMIO }, { TCSETAW, TERMIO }, { TCSETAF, TERMIO },
	{ TIOCGWINSZ, 8 }, { TIOCSWINSZ, 8 }, { TIOCSTI, 1 },
	{ TIOCGPGRP, 4 }, { TIOCSPGRP, 4 }, { TIOCGSID, 4 }, { TIOCOUTQ, 4 }, { FIONREAD, 4 },
	{ TIOCMGET, 4 }, { TIOCMBIS, 4 }, { TIOCMBIC, 4 }, { TIOCMSET, 4 }, { TIOCGSOFTCAR, 4 },
	{ TIOCSSOFTCAR, 4 }, { TIOCPKT, 4 }, { FIONBIO, 4 }, { FIOASYNC, 4 }, { TIOCSETD, 4 },
	{ TIOCGETD, 4 }, { TIOCGPTN, 4 }, { TIOCSPTLCK, 4 }, { TIOCGDEV, 4 }, { TIOCGEXCL, 4 },
	{ TCSBRK }, { TCSBRKP }, { TCXONC }, { TCFLSH }, { TIOCSCTTY }, { TIOCEXCL }, { TIOCNXCL },
	{ TIOCCONS }, { TIOCSSERIAL }, { TIOCNOTTY }, { TIOCSBRK }, { TIOCCBRK }, { TIOCVHANGUP },
	{ FIOCLEX }, { FIONCLEX }, { TIOCGPTPEER }, { TIOCSIG }, { TIOCLINUX, 1 },

	{ KDGKBTYPE, 1 }, { KDGETMODE, 4 }, { KDSETMODE }, { KDGKBMODE, 4 }, { KDSKBMODE },
	{ KDGKBMETA, 4 }, { KDSKBMETA }, { KDENABIO }, { KDDISABIO },
	{ KDMAPDISP }, { KDUNMAPDISP }, { PIO_FONTRESET }, { KDGETLED, 1 }, { KDKBDREP, 8 },
	{ KDSETLED }, { KDGKBLED, 1 }, { KDSKBLED }, { KIOCSOUND }, { KDMKTONE }, { KDSETKEYCODE, 8 },
	{ KDGETKEYCODE, 8 },
};
/* clang-format on */

static void speeds(void)
{
	for (unsigned int speed = 0; speed < 32; speed++) {
		unsigned int bits = speed % 16 | (speed >= 16 ? CBAUDEX : 0);

		CALL(ioctl, -1, TCSETS, EDGE(struct termios, .c_cflag = bits | bits << IBSHIFT));
	}
}

static void real_terminal(void)
{
	int master = CALL(open, "/dev/ptmx", O_RDWR | O_NOCTTY);
	struct termios *modes = edge(NULL, sizeof(*modes));

	CALL(ioctl, master, TCGETS, modes);
	CALL(ioctl, master, TCSETS, modes);
	modes->c_lflag &= ~ICANON;
	CALL(ioctl, master, TCSETSW, modes);
	CALL(ioctl, master, TCSETSF, modes);
	CALL(ioctl, master, TCGETS2, edge(NULL, TERMIOS2));
	CALL(ioctl, master, TCGETA, edge(NULL, TERMIO));
	CALL(ioctl, master, TIOCGWINSZ, edge(NULL, 8));
	CALL(ioctl, 0, TCSETS, modes);
}

static void names(void)
{
	/* clang-format off */
	static const unsigned int numbers[] = {
		0, 0xffffffff, _IO(0xee, 1), _IOR(0xee, 2, int), _IOW(0xee, 3, char[300]),
		_IOWR(0xee, 4, char[8]), _IO('T', 0xee), _IOR('E', 6, char[100]),
		_IOR('E', 7, char[1]), _IOR('E', 8, char[1]), _IOR('E', 9, char[1]),
		_IOR('E', 0xa, char[1]), _IOR('E', 0x18, char[1]), _IOR('E', 0x19, char[1]),
		_IOR('E', 0x1a, char[1]), _IOR('E', 0x1b, char[1]), _IOR('E', 0x20, char[8]),
		_IOR('E', 0x21, char[8]), _IOR('E', 0x3e, char[8]), _IOR('E', 0x40, char[24]),
		_IOR('E', 0x7f, char[24]), _IOW('E', 0xc1, char[24]), _IOR('H', 4, char[9]),
		_IOR('H', 5, char[9]), _IOWR('H', 6, char[9]),
		_IOWR('H', 7, char[9]), _IOR('H', 8, char[9]), _IOR('H', 0x12, char[9]), _IOR('j', 0x13, char[9]), _IOW('k', 0, char[64]),
		_IOR('M', 0x77, int), _IOW('M', 0x77, int), _IOWR('M', 0x77, int), _IOR('M', 1, int),
		_IOR('U', 44, char[9]), 0xae80, 0xc0406400,
	};
	/* clang-format on */

	for (size_t i = 0; i < COUNT(numbers); i++)
		CALL(ioctl, -1, numbers[i], BAD);
	CALL(ioctl, -1, KDSIGACCEPT, 10);
	CALL(ioctl, -1, _IOWR(0xee, 4, char[8]), pattern(8));
}

static void calls(void)
{
	real_terminal();
	names();
	try_requests(requests, COUNT(requests), speeds);
}

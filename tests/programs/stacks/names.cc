// Functions and variables whose names are mangled, overloaded or inherited.
#include <sys/syscall.h>
#include <unistd.h>

#define FRAME __attribute__((noinline))

namespace shop
{
struct counted {
	long padding;
	short count;
};

template <typename Item> struct basket : counted {
	static int made;

	FRAME void add(Item item)
	{
		syscall(SYS_getppid);
		count += item;
		made++;
	}
};

template <typename Item> int basket<Item>::made;

basket<int> main_basket;

FRAME void buy(int amount)
{
	main_basket.add(amount);
	asm volatile("");
}

FRAME void buy(const char *name)
{
	asm volatile("");
}
} // namespace shop

int main()
{
	shop::buy(3);
	shop::buy("nothing");
}

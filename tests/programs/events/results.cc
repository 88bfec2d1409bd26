// Arguments and results that are more than an integer or a pointer.
#ifdef __x86_64__
#include <sys/sdt.h>
#else
#define STAP_PROBE3(...)
#endif

#define FUNCTION extern "C" __attribute__((noipa))

namespace shop
{
enum class Colour {
	RED,
	GREEN
};
enum class Size {
	RED
};
} // namespace shop

struct Small {
	int id;
	float share;
	const char *name;

	void swap(Small &other);
};

struct Large {
	long sums[2];
	double mean;
	const char *name;
};

struct Mixed {
	double mean;
	long count;
};

struct __attribute__((packed)) Packed {
	char tag;
	int id;
};

struct Owner {
	long handle;
	~Owner()
	{
	}
};

struct Copier {
	long handle;
	Copier(long given) : handle(given)
	{
	}
	Copier(const Copier &other);
};

FUNCTION Copier copier()
{
	return { 4 };
}

FUNCTION void paint(shop::Colour colour)
{
}

FUNCTION double scale(double factor, int count, float bias, const char *unit)
{
	STAP_PROBE3(shop, scaled, factor, count, bias);
	return factor * count + bias + *unit;
}

FUNCTION int spill(double a, double b, double c, double d, double e, double f, double g, double h,
		   double ninth, int count, float tenth)
{
	return (int)(a + b + c + d + e + f + g + h + ninth + tenth) + count;
}

FUNCTION Small small()
{
	return { -1, 0.5, "pear" };
}

FUNCTION Large large()
{
	return { { 1, 2 }, 1.5, "plum" };
}

FUNCTION Mixed mixed()
{
	return { 1.5, 2 };
}

FUNCTION Packed packed()
{
	return { 1, 2 };
}

FUNCTION Owner owner()
{
	return { 3 };
}

namespace shop
{
struct Tag {
};

struct Till : Tag {
	int cents = 5;

	__attribute__((noipa)) int operator()(int more) const
	{
		return cents + more;
	}
};

template <class Number> __attribute__((noipa)) const char *spell(Number number)
{
	return "one";
}

__attribute__((noipa)) void open()
{
}
} // namespace shop

int main()
{
	static const shop::Till till;

	shop::open();
	shop::spell(1);
	till(2);
	paint(shop::Colour::RED);
	paint(shop::Colour::GREEN);
	scale(2.5, 3, -0.25, "kg");
	spill(1, 1, 1, 1, 1, 1, 1, 1, 9.5, 7, 0.5);
	small();
	large();
	mixed();
	packed();
	owner();
	copier();
}

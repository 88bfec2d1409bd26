// Arguments and results that are more than an integer or a pointer.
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

FUNCTION void paint(shop::Colour colour)
{
}

int main()
{
	paint(shop::Colour::RED);
	paint(shop::Colour::GREEN);
}

/* Prints a recording as JSON Lines, through the library and from C++. */
#include <iostream>
#include <memory>
#include <vector>
#include <weir.h>

int main(int, char **words)
{
	std::unique_ptr<weir_tracer, void (*)(weir_tracer *)> tracer(weir_tracer_create(),
								     weir_tracer_destroy);
	int result = weir_tracer_open(tracer.get(), words[1]);

	while (result >= 0 && (result = weir_tracer_next(tracer.get(), -1)) > 0) {
		std::vector<char> line(
			weir_tracer_format(tracer.get(), WEIR_FORM_JSON, nullptr, 0) + 1);

		weir_tracer_format(tracer.get(), WEIR_FORM_JSON, line.data(), line.size());
		std::cout << line.data();
	}
	std::cerr << weir_tracer_error(tracer.get());
	return result < 0;
}

#include "decode/walker.h"

#include "decode/call.h"
#include "decode/messages.h"
#include "decode/paths.h"

static void walk(const void *context, const struct weir_enter *enter, const struct weir_exit *exit,
		 struct weir_fetcher *fetcher)
{
	const struct weir_detail *detail = context;
	struct weir_emitter emitter = { &weir_silent_emitter };
	struct weir_call call;

	weir_call_begin(&call, detail, &emitter, enter);
	call.decoder.fetcher = fetcher;
	call.decoder.all_inputs = !exit;
	call.decoder.abbreviated &= !weir_detail_captures_whole(detail, call.entry->call);
	if (detail->cpu_times)
		fetcher->describe(fetcher, WEIR_PIECE_CPU_TIME, 0);
	if (detail->positions && !exit)
		weir_peek_piece(&call.decoder, WEIR_PIECE_POSITION, 0);
	weir_call_decode(&call, exit);
	if (detail->answers) {
		weir_peek_for_answers(&call.decoder);
		weir_peek_for_descriptors(&call.decoder);
	}
}

static bool wants_endpoints(const void *context)
{
	return ((const struct weir_detail *)context)->fds & WEIR_FD_SOCKET;
}

struct weir_walker weir_decode_walker(const struct weir_detail *detail)
{
	return (struct weir_walker){ walk, detail, wants_endpoints };
}

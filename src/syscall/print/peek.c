/* Finding the thread's memory among a record's pieces, or fetching it for the collector. */
#include "record/piece.h"
#include "syscall/print/emit.h"

enum {
	/* Bounds the time that one call can take, whatever its lengths and pieces claim. */
	MOST_SEARCHED_PIECES = 1 << 26,
	LARGEST_FETCH = 1 << 30,
};

struct request {
	enum weir_piece_kind kind;
	uint64_t key;
	size_t size;
	bool string;
	bool refuses_late;
	bool has_refused;
	/* The best answer so far. */
	const struct weir_piece *piece;
	struct weir_reader found;
};

/* Returns whether the piece holds all that is asked for. */
static inline bool offer(struct request *request, const struct weir_piece *piece)
{
	uint64_t offset = request->key - piece->key;

	if (piece->kind != request->kind)
		return false;
	if (piece->kind != WEIR_PIECE_MEMORY) {
		request->piece = offset ? NULL : piece;
		return !offset;
	}
	if (offset >= piece->size)
		return false;
	if (request->refuses_late && (piece->flags & WEIR_PIECE_LATE)) {
		request->has_refused = true;
		return false;
	}
	const char *start = (const char *)weir_piece_data(piece) + offset;
	size_t size = WEIR_MIN(piece->size - offset, request->size);
	bool whole = size == request->size || (request->string && memchr(start, 0, size));

	if (whole || size > request->found.left)
		request->found = weir_reader_over(start, size);
	return whole;
}

static bool search(struct weir_decoder *decoder, struct weir_pieces *pieces,
		   struct request *request)
{
	const struct weir_piece *first =
		pieces->record ? weir_record_first_piece(pieces->record) : NULL;
	const struct weir_piece *start = pieces->cursor ?: first;
	const struct weir_piece *piece = start;

	if (!first)
		return false;
	do {
		if (offer(request, piece)) {
			pieces->cursor = piece;
			return true;
		}
		piece = weir_record_next_piece(pieces->record, piece) ?: first;
	} while (piece != start && ++decoder->searched < MOST_SEARCHED_PIECES);
	return false;
}

static void fetch(struct weir_decoder *decoder, struct request *request)
{
	struct weir_fetcher *fetcher = decoder->fetcher;
	const struct weir_piece *piece;

	for (size_t i = 0; i < WEIR_MIN(decoder->fetch_count, WEIR_REMEMBERED_FETCHES); i++) {
		if (offer(request, decoder->fetched[i]))
			return;
	}
	if (request->kind == WEIR_PIECE_MEMORY)
		piece = fetcher->memory(fetcher, request->key,
					WEIR_MIN(request->size, LARGEST_FETCH), request->string);
	else
		piece = fetcher->describe(fetcher, request->kind, request->key);
	if (piece) {
		decoder->fetched[decoder->fetch_count++ % WEIR_REMEMBERED_FETCHES] = piece;
		offer(request, piece);
	}
}

static void find(struct weir_decoder *decoder, struct request *request)
{
	bool at_enter = !decoder->exit || decoder->before;
	bool memory = request->kind == WEIR_PIECE_MEMORY;

	request->refuses_late = at_enter && memory && decoder->overwritten;
	if (at_enter && search(decoder, &decoder->entered, request))
		return;
	if (decoder->exit && (request->refuses_late || search(decoder, &decoder->exited, request)))
		return;
	/* A descriptor may be another file by now, so what the enter lacks stays unknown. */
	if (decoder->fetcher && (memory || !decoder->before))
		fetch(decoder, request);
	if (request->has_refused)
		weir_decode_truncated(decoder);
}

struct weir_reader weir_peek_some(struct weir_decoder *decoder, uint64_t address, size_t size)
{
	struct request request = { WEIR_PIECE_MEMORY, address, size };

	if (address && size)
		find(decoder, &request);
	return request.found;
}

const void *weir_peek(struct weir_decoder *decoder, uint64_t address, size_t size)
{
	struct weir_reader found = weir_peek_some(decoder, address, size);

	if (!size)
		return address ? "" : NULL;
	return found.left == size ? found.next : NULL;
}

const char *weir_peek_string(struct weir_decoder *decoder, uint64_t address, size_t limit,
			     size_t *length)
{
	struct request request = { WEIR_PIECE_MEMORY, address, limit, .string = true };

	if (address && limit)
		find(decoder, &request);
	const char *text = (const char *)request.found.next;

	*length = text ? strnlen(text, request.found.left) : 0;
	return *length < request.found.left || *length == limit ? text : NULL;
}

bool weir_peek_into(struct weir_decoder *decoder, uint64_t address, void *target, size_t size)
{
	const void *bytes = weir_peek(decoder, address, size);

	if (bytes)
		memcpy(target, bytes, size);
	return bytes;
}

bool weir_peek_extended(struct weir_decoder *decoder, uint64_t address, uint64_t size, void *target,
			size_t room)
{
	memset(target, 0, room);
	return decoder->verbose && size &&
	       weir_peek_into(decoder, address, target, WEIR_MIN(size, room));
}

bool weir_peek_before(struct weir_decoder *decoder, uint64_t address, void *target, size_t size)
{
	bool before = decoder->before, overwritten = decoder->overwritten;

	decoder->before = decoder->exit;
	decoder->overwritten = true;
	bool found = weir_peek_into(decoder, address, target, size);

	decoder->before = before;
	decoder->overwritten = overwritten;
	return found;
}

const struct weir_piece *weir_peek_piece(struct weir_decoder *decoder, enum weir_piece_kind kind,
					 uint64_t key)
{
	struct request request = { kind, key };

	find(decoder, &request);
	/* A descriptor among the arguments is described at the enter, whenever it is shown. */
	if (!request.piece && decoder->exit)
		search(decoder, &decoder->entered, &request);
	return request.piece;
}

const struct weir_process *weir_peek_process(struct weir_decoder *decoder, uint32_t pid)
{
	return WEIR_PIECE_AS(struct weir_process,
			     pid ? weir_peek_piece(decoder, WEIR_PIECE_PROCESS, pid) : NULL);
}

bool weir_peek_or_address(struct weir_decoder *decoder, const char *name, uint64_t address,
			  void *target, size_t size)
{
	if (decoder->verbose && (!decoder->failed || decoder->before) &&
	    weir_peek_into(decoder, address, target, size))
		return true;
	weir_emit_unread(decoder, name, address);
	return false;
}

/*
 * Keys. Nothing is done to any.
 *
 * Also with: -s 2
 */
#include <linux/keyctl.h>

#include "calls.h"

static void calls(void)
{
	const char *text = edge_string("a text that is longer than the limit of strings");
	void *bytes = pattern(64);
	void *zeros = edge(NULL, 64);
	void *pkey = EDGE(struct keyctl_pkey_params, KEY_SPEC_USER_KEYRING, 2, { 3 });

	PRETEND(add_key);
	PRETEND(request_key);
	/* The only calls that are real ask what the kernel supports. */
	CALL(keyctl, KEYCTL_CAPABILITIES, zeros, 64);
	CALL(keyctl, KEYCTL_CAPABILITIES, zeros, 1);
	CALL(keyctl, KEYCTL_READ, 0, zeros, 64);
	PRETEND(keyctl);
	CALL(add_key, "user", text, bytes, 5, KEY_SPEC_THREAD_KEYRING);
	CALL(add_key, NULL, BAD, BAD, 1, -99);
	CALL(request_key, "user", "name", text, 7);
	for (int operation = 0; operation <= KEYCTL_WATCH_KEY + 1; operation++) {
		CALL(keyctl, operation, KEY_SPEC_SESSION_KEYRING, text, 3, zeros);
		CALL(keyctl, operation, 2, 0, 0, 0);
	}
	CALL(keyctl, KEYCTL_JOIN_SESSION_KEYRING, text);
	CALL(keyctl, KEYCTL_SETPERM, 1, -1);
	CALL(keyctl, KEYCTL_CHOWN, 1, -1, -1);
	CALL(keyctl, KEYCTL_INSTANTIATE_IOV, 1, EDGE_ARRAY(long, (long)text, 3), 1, 0);
	CALL(keyctl, KEYCTL_DH_COMPUTE, bytes, zeros, 8,
	     EDGE(struct keyctl_kdf_params, "sha256", "info", 4, { 1 }));
	CALL(keyctl, KEYCTL_PKEY_QUERY, 1, 0, text, bytes);
	for (int operation = KEYCTL_PKEY_ENCRYPT; operation <= KEYCTL_PKEY_VERIFY; operation++)
		CALL(keyctl, operation, pkey, "enc=pkcs1", text, bytes);
	CALL(keyctl, KEYCTL_MOVE, 1, 2, 3, 3);
}

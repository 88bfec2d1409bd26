/* The descriptors that weir has inherited only to pass them on to the command. */
#pragma once

/*
 * Closes them, so that the command's own close is the last one. Standard error stays, and so does
 * `output`. /dev/null takes the place of the other standard descriptors.
 */
void inherited_close(int output);

# shellcheck shell=bash
# Completion for weir. The command answers from its own option tables; see src/cli/complete.h.

_weir() {
	# shellcheck disable=SC2034 # _init_completion sets all four
	local cur prev words cword kind number answer
	_init_completion -n =: || return
	mapfile -t answer < <("${words[0]/#\~\//$HOME/}" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
	read -r kind number <<<"${answer[0]-}"

	case $kind in
	command)
		# COMP_WORDS is also split at = and :, so the same place has a higher index there.
		local IFS='' index=0 before
		before="${words[*]:0:number}"
		while [[ $before && $index -lt $COMP_CWORD ]]; do
			before=${before#"${COMP_WORDS[index++]}"}
		done
		IFS=$' \t\n'
		_command_offset "$index"
		;;
	files)
		local option=${cur:0:number}
		cur=${cur:number}
		_filedir
		[[ $option == *= ]] || COMPREPLY=("${COMPREPLY[@]/#/$option}")
		;;
	words)
		# Readline replaces only what follows the last = or :.
		local kept=${cur%"${cur##*[=:]}"}
		answer=("${answer[@]:1}")
		answer=("${answer[@]%%$'\t'*}")
		COMPREPLY=("${answer[@]#"$kept"}")
		[[ ${COMPREPLY[0]-} != *[=:] ]] || compopt -o nospace
		;;
	esac
} && complete -F _weir weir

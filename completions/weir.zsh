#compdef weir
# Completion for weir. The command answers from its own option tables; see src/cli/complete.h.

local -a answer open closed
local kind number line entry

answer=("${(@f)$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
read -r kind number <<<$answer[1]

case $kind in
command)
	shift $number words
	((CURRENT -= number))
	_normal
	;;
files)
	compset -p $number
	_files
	;;
words)
	for line in "${(@)answer[2,-1]}"; do
		entry=${${line%%$'\t'*}//:/\\:}:${line#*$'\t'}
		if [[ ${line%%$'\t'*} == *[=:] ]]; then open+=$entry; else closed+=$entry; fi
	done
	_describe weir closed -- open -S ''
	;;
esac

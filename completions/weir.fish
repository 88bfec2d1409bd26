# Completion for weir. The command answers from its own option tables; see src/cli/complete.h.

function __weir_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l answer (command $words[1] --complete $words[2..] "$current" 2>/dev/null)
    set -l kind (string split ' ' -- "$answer[1]")

    switch $kind[1]
        case command
            set -e words[1..$kind[2]]
            complete -C (string join ' ' -- (string escape -- $words) "$current")
        case files
            set -l option (string sub -l $kind[2] -- "$current")
            set -l path (string sub -s (math $kind[2] + 1) -- "$current")
            printf '%s\n' "$option"(__fish_complete_path "$path" '')
        case words
            printf '%s\n' $answer[2..]
    end
end

complete -c weir -f -a '(__weir_complete)'

# shellcheck shell=bash
# The words come from quadshot's own help, so they cannot fall behind it. Anything else completes as a file.
_quadshot() {
    local words
    if [[ $COMP_CWORD -eq 1 && $2 == -* ]]; then
        words="--help --version"
    elif [[ $COMP_CWORD -eq 1 ]]; then
        words=$("$1" --help | sed -n '/^Subcommands/,$s/^  \([a-z]\+\) .*/\1/p')
    elif [[ $2 == -* ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
    elif [[ $3 =~ ^--[a-z-]+$ ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n "s/^  $3 \([a-z-]\+|[a-z|-]\+\).*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$2")
}
complete -o default -F _quadshot quadshot

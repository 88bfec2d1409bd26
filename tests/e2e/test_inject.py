"""-e inject and -e fault do what they do in strace."""

import re

import pytest
from harness import WEIR, run, weir
from tracing import scene


@pytest.mark.parametrize(
    "rule",
    [
        "inject=lseek:error=ENOENT",
        "inject=lseek:error=5:when=2",
        "inject=lseek:retval=42:when=3+",
        "inject=lseek:retval=0x10:when=2..7+2",
        "inject=lseek:retval=1:syscall=getpid:when=1..3",
        "inject=lseek:signal=SIGURG:when=4+3",
        "inject=lseek:delay_enter=1000:when=1",
        "inject=lseek:error=EIO:delay_exit=2ms:signal=WINCH:when=2",
        "inject=write:poke_enter=@arg2=4142",
        "inject=write:poke_exit=@arg2=41:retval=3",
        "fault=lseek",
        "fault=lseek:error=EPERM:when=9",
    ],
)
def test_a_rule_has_the_effect_that_it_has_in_strace(tmp_path, rule):
    def outcome(*tracer):
        options = ["-f", "-qq", "-o", tmp_path / "trace", "-e", "trace=lseek,write", "-e", rule]
        result = run(*tracer, *options, *scene("numbered", "threads", 1, 10), check=True)
        return (
            re.sub(r"^\d+ +|  +", "", (tmp_path / "trace").read_text(), flags=re.M),
            result.stdout,
        )

    assert outcome(WEIR, "trace") == outcome("strace")


@pytest.mark.parametrize(
    "rule",
    [
        "inject=lseek",
        "inject=lsek:error=EIO",
        "inject=lseek:error=EWHAT",
        "inject=lseek:error=1:retval=2",
        "inject=lseek:error=1:when=0",
        "inject=lseek:error=1:when=5..2",
        "inject=lseek:error=1:syscall=unlink",
        "inject=lseek:poke_enter=@arg9=00",
        "fault=lseek:retval=1",
    ],
)
def test_a_bad_rule_is_named(rule):
    result = weir("trace", "-e", rule, "true")
    assert result.returncode == 1
    assert rule.split("=", 1)[1] in result.stderr

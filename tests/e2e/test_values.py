"""What the arguments and results of functions point to, in output and in conditions."""

import os
import re

import pytest
from events import event_program, events, trace
from harness import BUILD, PROGRAMS, ROOT, needs_root, run, weir

pytestmark = needs_root

FIRST = (
    '{id=42, path="/first", colour=GREEN, tag="tag", place={x=1, y=-2}, small=-3, bytes=[4, 5],'
    " next=%s}"
)
LAST = '{id=7, path="/last", colour=RED, tag="", place={x=0, y=0}, small=0, bytes=[0, 0], next=%s}'


def values(*flags):
    return event_program("values", *flags)


def results(*flags):
    return event_program("results.cc", *flags)


def ends(text):
    """The lines of the calls' ends, without durations and with every address as ADDRESS."""
    lines = re.findall(r"^<-- (.*) <[\d.]+>$", text, re.M)
    return [re.sub(r"0x[0-9a-f]{5,}", "ADDRESS", line) for line in lines]


def text_of(event, scene, *options, flags=()):
    command = ["trace", "-enone", *options, *events(event), values(*flags), scene]
    return ends(weir(*command, check=True, env={**os.environ, "SHOP_URL": "x.example"}).stderr)


@pytest.mark.kernels
@pytest.mark.parametrize(
    "flags", [["-O0"], ["-O2"], ["-m32", "-idirafter/usr/include/x86_64-linux-gnu"]], ids=" ".join
)
def test_structs_enums_and_arguments_on_the_stack(flags):
    assert text_of("call:handle,call:many", "requests", flags=flags) == [
        f'handle(request={FIRST % "ADDRESS"}, colour=RED) = "found"',
        f"handle(request={LAST % 0}, colour=NONE) = NULL",
        "handle(request=NULL, colour=5) = NULL",
        'many(a=1, b=2, c=3, d=4, e=5, f=6, seventh="on the stack", eighth=-8) = 13',
    ]


def test_v_follows_more_pointers():
    first = text_of("call:handle", "requests", "-v")[0]
    assert first == f'handle(request={FIRST % (LAST % "NULL")}, colour=RED) = "found"'


def test_strings_keep_to_s_and_a_bad_pointer_is_an_address():
    assert text_of("call:greet", "strings") == [
        r'greet(name="a \"short\" one\n") = 0',
        'greet(name="one that is longer than thirty-t"...) = 0',
        "greet(name=NULL) = 1",
        "greet(name=0x1000) = 0",
    ]
    assert text_of("call:greet", "strings", "-s", 40)[1].endswith('thirty-two bytes") = 0')


@pytest.mark.parametrize("condition", ["", " if ret == 1"])
def test_an_argument_is_shown_as_it_was_at_the_start(condition):
    assert text_of(f"call:overwrite{condition}", "strings") == ['overwrite(text="before") = 1']


@pytest.mark.parametrize("flags", [["-g"], ["-g0"]], ids=" ".join)
def test_the_user_gives_types(flags):
    event = "call:exchange(buf[size] sent, int size, out buf[ret] received) -> int"
    assert text_of(event, "buffers", flags=flags) == [
        r'exchange(sent="ping\0p", size=6, received="pong") = 4',
        'exchange(sent="", size=-1, received="") = -1',
    ]


def test_types_that_could_be_an_overload_are_types_where_there_is_none():
    event = "call:many(int, int)"
    assert text_of(event, "requests", flags=["-g0"]) == ["many(arg0=1, arg1=2) = 0xd"]


@pytest.mark.parametrize(
    "event, shown",
    [
        ("call:greet(const char *name) -> unsigned int", "greet(name=NULL) = 1"),
        ("call:greet(void *name) -> uint8_t", "greet(name=0x1000) = 0"),
        ("call:greet(unsigned long long int name) -> int64_t", "greet(name=4096) = 0"),
        (" call:many , call: greet(str) -> int", "greet(arg0=NULL) = 1"),
    ],
)
def test_types_as_c_spells_them_and_spaces_in_a_list(event, shown):
    assert shown in text_of(event, "strings", flags=["-g0"])


def test_the_c_library_is_known():
    assert text_of('call:getenv if name == "SHOP_URL"', "strings") == [
        'getenv(name="SHOP_URL") = "x.example"'
    ]


def test_every_known_function_has_types_that_parse():
    lines = (ROOT / "src" / "event" / "known_functions.txt").read_text().splitlines()
    added = events(*(f"call:greet{line[line.index('('):]}" for line in lines if "(" in line))
    assert len(added) > 100
    weir("stat", *added, values(), "buffers", check=True)


def test_json_has_the_values_beside_the_arguments(tmp_path):
    first, _, null = trace(tmp_path, "-s", 4, *events("call:handle"), values(), "requests").of(
        "call"
    )
    request = first["args"].pop("request_value")
    assert first["args"].keys() == {"request", "colour", "colour_value"}
    assert (first["args"]["colour"], first["args"]["colour_value"]) == (0, "RED")
    assert (first["ret_value"], first["ret_value_cut"]) == ("foun", True)
    assert request.pop("next").startswith("0x")
    assert request == {
        **{"id": 42, "path": "/fir", "path_cut": True, "colour": "GREEN", "tag": "tag"},
        **{"place": {"x": 1, "y": -2}, "small": -3, "bytes": [4, 5]},
    }
    assert null["args"] == {"request": "0x0", "colour": 5} and "ret_value" not in null


def test_json_keeps_the_registers_where_types_are_given(tmp_path):
    event = "call:exchange(buf[arg1], int, out buf[ret]) -> int"
    call, _ = trace(tmp_path, *events(event), values("-g0"), "buffers").of("call")
    read = {key: value for key, value in call["args"].items() if key.endswith("_value")}
    assert read == {"arg0_value": "ping\0p", "arg1_value": 6, "arg2_value": "pong"}
    assert (call["function"], call["args"]["arg1"], call["ret_value"]) == ("exchange", "0x6", 4)


@pytest.mark.parametrize(
    "condition, ids",
    [
        ("request && request->id == 42", [42]),
        ('request && request->path != "/first"', [7]),
        ('request && "tag" == request->tag', [42]),
        ("request && request->next && request->next->id == 7", [42]),
        ("request && request->place.y < 0 && request->small == -3", [42]),
        ("request && request->bytes[1] == 5 && *request->path == '/'", [42]),
        ("request && request->colour == RED", [7]),
        ("colour == NONE", [7]),
        ('request && request->path ~ "/l*t"', [7]),
        ('request && request->tag ~ "t?g"', [42]),
        # The codes of a glob lie among the instructions, and are none.
        ('request && !(request->path ~ "[\\x01-\\xff]zzzzzzzzzzzzzzz") && request->id == 7', [7]),
        ('ret == "found"', [42]),
    ],
)
def test_conditions_follow_pointers(tmp_path, condition, ids):
    seen = trace(tmp_path, *events(f"call:handle if {condition}"), values(), "requests")
    assert [call["args"]["request_value"]["id"] for call in seen.of("call")] == ids
    assert "bad pointer" not in seen.messages


def test_a_bad_pointer_makes_a_condition_false_and_is_told(tmp_path):
    seen = trace(tmp_path, *events("call:handle if request->id"), values(), "requests")
    assert len(seen.of("call")) == 2 and "or divided by zero 1 times" in seen.messages


@pytest.mark.parametrize("glob, calls, faults", [("aa*", 1, 0), ("b*", 0, 0), ("*a", 0, 1)])
def test_a_glob_that_needs_more_than_was_read_is_told(tmp_path, glob, calls, faults):
    seen = trace(tmp_path, *events(f'call:greet if name ~ "{glob}"'), values(), "long")
    assert (len(seen.of("call")), seen.messages.count("too long a text")) == (calls, faults)


@pytest.mark.kernels
@pytest.mark.parametrize("condition", ["", ' if name == "far away"'])
def test_a_page_that_is_not_resident_is_read(condition):
    assert text_of(f"call:greet{condition}", "absent") == ['greet(name="far away") = 0']


def test_the_program_that_sleeps_keeps_its_frames_small():
    """With 64 bytes, a kernel from 6.13 on would let threads share one."""
    path = BUILD / "src" / "bpf" / "events.bpf.o"
    code = run("llvm-objdump", "-d", "--no-show-raw-insn", path, check=True).stdout
    functions = re.findall(r"^\w+ <(prefault_\w+)>:\n(.*?)(?=^\w+ <(?!LBB)|\Z)", code, re.M | re.S)
    assert len(functions) == 7
    for name, body in functions:
        depths = re.findall(r"r10 - (\w+)|= r10\n.*\+= -(\w+)", body)
        assert all(int(one or other, 0) <= 48 for one, other in depths), name


def test_a_report_has_the_values_and_tests_them(tmp_path):
    path = tmp_path / "trace.weir"
    weir("record", "-o", path, "-e", "call:greet", values(), "strings", check=True)
    assert ends(weir("report", path, check=True).stdout) == text_of("call:greet", "strings")
    chosen = weir("report", path, *events(r'call:greet if name == "a \"short\" one\n"'), check=True)
    assert len(ends(chosen.stdout)) == 1


@pytest.mark.parametrize(
    "event, told",
    [
        ("call:greet(strr)", "column 12: there is no type 'strr'; did you mean 'str'?"),
        ("call:greet(str", "column 15: expected ',' or ')'"),
        ("call:greet(buf) -> int", "column 15: a buffer needs its length"),
        ("call:greet(buf[arg3], int)", "column 16: 'arg3' is not another of these arguments"),
        ("call:greet(buf[arg1], double)", "a length must be an integer"),
        ("call:greet(buf[ret])", "write 'out buf[ret]'"),
        ("call:handle if request->idd", "did you mean 'id'?"),
        ("call:handle if nonsense", "it has request, colour, "),
        ("call:operator<,call:greet", "no function 'operator<' in"),
        ("call:handle if request.id", "use '->'"),
        ("call:handle if request->place", "name a member"),
    ],
)
def test_an_error_points_at_the_place(event, told):
    result = weir("trace", *events(event), values(), "requests")
    assert result.returncode == 1 and told in result.stderr


def test_an_export_has_the_values(tmp_path):
    path, export = tmp_path / "trace.weir", tmp_path / "trace.perfetto"
    weir("record", "-o", path, "-e", "call:overwrite", values(), "strings", check=True)
    weir("report", path, "--format=perfetto", "-o", export, check=True)
    assert b'overwrite(text="before") = 1' in export.read_bytes()


@pytest.mark.parametrize("name", ["GREEN", "Colour::GREEN", "shop::Colour::GREEN"])
def test_an_enumerator_may_have_its_scopes(name):
    command = ["trace", "-enone", *events(f"call:paint if colour == {name}"), results()]
    assert ends(weir(*command, check=True).stderr) == ["paint(colour=GREEN)"]


def test_an_enumerator_of_another_enum_is_refused():
    result = weir("trace", *events("call:paint if colour == Size::RED"), results())
    assert result.returncode == 1 and "has no 'Size::RED'" in result.stderr


def test_a_function_may_have_its_version():
    for name in "getenv@GLIBC_2.2.5", "libc.so.6:getenv@@GLIBC_2.2.5":
        (line,) = text_of(f'call:{name} if name == "SHOP_URL"', "strings")
        assert line.endswith('(name="SHOP_URL") = "x.example"')
    result = weir("trace", *events("call:getenv@GLIBC_2.14"), values(), "strings")
    assert result.returncode == 1 and "no 'getenv' has the version 'GLIBC_2.14'" in result.stderr


THIRTY_TWO = ["-m32", "-idirafter/usr/include/x86_64-linux-gnu", "-nodefaultlibs", "-lc"]
UNREADABLE = "<unreadable>"


def results_of(event, *flags):
    return weir("trace", "-enone", *events(event), results(*flags), check=True).stderr


@pytest.mark.kernels
@pytest.mark.parametrize("flag", ["-O0", "-O2"])
def test_struct_results_are_shown_where_their_place_is_sure(flag):
    text = results_of("call:small,call:large,call:mixed,call:packed,call:owner,call:copier", flag)
    assert [line.partition(") = ")[2] for line in ends(text)] == [
        '{id=-1, share=0.5, name="pear"}',
        '{sums=[1, 2], mean=1.5, name="plum"}',
        *[UNREADABLE] * 4,
    ]
    assert "some values of mixed, packed, owner, copier cannot be read" in text


@pytest.mark.parametrize("flag", ["-O0", "-O2"])
def test_floats_are_read_from_the_stack_and_told_of_in_registers(flag):
    text = results_of("call:scale,call:spill", flag)
    scale, spill = ends(text)
    assert scale == 'scale(factor=?, count=3, bias=?, unit="kg") = ?'.replace("?", UNREADABLE)
    assert spill.endswith(f"h={UNREADABLE}, ninth=9.5, count=7, tenth=0.5) = 25")
    assert text.count("some values of scale, spill cannot be read") == 1


def test_32_bit_code_has_floats_and_struct_results_in_memory():
    assert ends(results_of("call:scale,call:mixed", *THIRTY_TWO)) == [
        f'scale(factor=2.5, count=3, bias=-0.25, unit="kg") = {UNREADABLE}',
        "mixed() = {mean=1.5, count=2}",
    ]


def test_floats_move_no_other_argument(tmp_path):
    added = events("call:spill if arg0 == 7 && ninth > 9.25", "call:small")
    spill, small = trace(tmp_path, *added, results()).of("call")
    assert spill["args"] == {"count": 7, "ninth_value": "9.5", "tenth_value": "0.5"}
    assert small["ret_value"] == {"id": -1, "share": "0.5", "name": "pear"}
    assert not ends(results_of("call:spill if tenth > 0.5"))
    refused = weir("trace", *events("call:scale if factor > 1"), results())
    assert refused.returncode == 1 and "'factor' is in a vector register" in refused.stderr


def test_the_user_gives_floating_point_types():
    event = "call:scale(double x, int n, float y, buf[n] unit) -> double"
    shown = r'scale(x=?, n=3, y=?, unit="kg\0") = ?'.replace("?", UNREADABLE)
    assert ends(results_of(event, "-g0")) == [shown]


@pytest.mark.parametrize("flag", ["-O0", "-O2"])
def test_a_static_probe_has_its_floats(flag):
    assert "(arg0=2.5, arg1=3, arg2=-0.25)" in results_of("usdt:shop:scaled if arg2 < 0", flag)


@pytest.mark.kernels
@pytest.mark.parametrize(
    "function, true, false",
    [
        ("small", 'ret.id == -1 && ret.share == 0.5 && ret.name == "pear"', "ret.share > 0.5"),
        ("large", 'ret.sums[1] == 2 && ret.mean == 1.5 && ret.name ~ "pl*"', "ret.sums[0] != 1"),
    ],
    ids=["registers", "memory"],
)
def test_a_condition_reads_the_members_of_a_result(function, true, false):
    assert len(ends(results_of(f"call:{function} if {true} && !({false})"))) == 1
    refused = weir("trace", *events(f"call:{function} if ret == 1"), results())
    assert refused.returncode == 1 and "name a member" in refused.stderr


@pytest.mark.parametrize("function", ["small", "large"], ids=["registers", "memory"])
def test_a_report_does_not_take_a_struct_for_a_number(tmp_path, function):
    path = tmp_path / "trace.weir"
    weir("record", "-o", path, *events(f"call:{function}"), results(), check=True)
    refused = weir("report", path, *events(f"call:{function} if ret != 1"))
    assert refused.returncode == 1 and "a struct is tested by its members" in refused.stderr
    chosen = weir("report", path, *events(f"call:{function} if duration < 1000s"), check=True)
    assert len(ends(chosen.stdout)) == 1


def test_a_pattern_finds_templates_and_text_has_one_list_of_arguments(tmp_path):
    path = tmp_path / "trace.weir"
    weir("record", "-o", path, "-e", "call:shop::*", results(), check=True)
    assert ends(weir("report", path, check=True).stdout) == [
        "shop::open()",
        'shop::spell<int>(number=1) = "one"',
        "shop::Till::operator()(this={cents=5}, more=2) = 7",
    ]
    chosen = weir("report", path, *events("call:shop::open"), check=True)
    assert ends(chosen.stdout) == ["shop::open()"]
    assert len(ends(results_of("call:char const* shop::spell<int>(int)"))) == 1


@pytest.fixture(name="binary", scope="module")
def go_texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("go")
    environment = {**os.environ, "GOCACHE": str(BUILD / "go-cache"), "HOME": str(folder)}
    source = PROGRAMS / "events" / "texts.go"
    run("go", "build", "-o", folder / "texts", source, env=environment, check=True, timeout=110)
    return folder / "texts"


def test_a_condition_compares_the_strings_of_go(tmp_path, binary):
    added = events(
        'call:main.handle if r->user == "ann" && "" == r->empty && r->path != "/ind"'
        ' && ret == "/ind"',
        'call:main.double if ret.count == 4 && ret.label ~ "p*s"',
    )
    calls = trace(tmp_path, *added, binary).of("call")
    assert [call["function"] for call in calls] == ["main.handle", "main.double"]


def test_the_strings_of_go_in_structs_and_results(tmp_path, binary):
    path = tmp_path / "trace.weir"
    added = "call:main.handle,call:main.double,call:main.split"
    told = weir("record", "-o", path, "-e", added, binary, check=True).stderr
    assert ends(re.sub(r"\[pid.*?] ", "", weir("report", path, check=True).stdout)) == [
        r'main.handle(r={id=7, path="/index", user="ann", body="a\0b", empty=""}) = "/ind"',
        'main.double(i_count=2, i_label="pears", i_label_len=5) = {count=4, label="pears"}',
        f"main.split(share={UNREADABLE}, count=2) = {UNREADABLE}",
    ]
    assert "only the first result of main.double is shown" in told

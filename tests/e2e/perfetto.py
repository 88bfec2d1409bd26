"""Reads a Perfetto trace through protoc, and holds it to the rules of Perfetto's own importer."""

import ast
import collections
from dataclasses import dataclass

from harness import ROOT, run

MONOTONIC, BOOTTIME = 3, 6
STATE_CLEARED, NEEDS_STATE = 1, 2


class Message(collections.defaultdict):
    """Every field is a list; as an attribute, it is the only value."""

    def __init__(self):
        super().__init__(list)

    def __getattr__(self, name):
        (value,) = self[name]
        return value


def decode(path):
    folder = ROOT / "tests" / "e2e"
    with open(path, "rb") as file:
        text = run("protoc", "--decode=Trace", "perfetto.proto", stdin=file, cwd=folder, check=True)
    assert not text.stderr
    nest = [Message()]
    for line in map(str.strip, text.stdout.splitlines()):
        assert not line[0].isdigit(), f"a field that Perfetto does not have: {line}"
        if line == "}":
            nest.pop()
        elif line.endswith(" {"):
            nest[-1][line[:-2]].append(Message())
            nest.append(nest[-1][line[:-2]][-1])
        else:
            name, value = line.split(": ", 1)
            if value[0] == '"':
                value = ast.literal_eval("b" + value).decode(errors="replace")
            elif value.isdigit():
                value = int(value)
            nest[-1][name].append(value)
    return nest[0]["packet"]


@dataclass
class Slice:
    track: Message
    category: str
    name: str
    annotations: dict
    event: Message
    start: int
    end: int = None


class Trace:
    def __init__(self, path):
        first, *packets = decode(path)
        clocks = {clock.clock_id for clock in first.clock_snapshot["clocks"]}
        assert {MONOTONIC, BOOTTIME} <= clocks
        assert first.clock_snapshot.primary_trace_clock == MONOTONIC

        self.tracks, self.slices, self.samples = {}, [], []
        self._edges = []
        sequences = {}
        for packet in packets:
            assert packet.sequence and packet.timestamp_clock_id == MONOTONIC
            if packet.sequence_flags == STATE_CLEARED:
                sequences[packet.sequence] = collections.defaultdict(dict)
                continue
            assert packet.sequence_flags == NEEDS_STATE
            self._add(packet, sequences[packet.sequence])
        self._pair_edges()

    def _add(self, packet, tables):
        for data in packet["interned_data"]:
            for table, entries in data.items():
                tables[table].update((entry.iid, entry) for entry in entries)
        for track in packet["track_descriptor"]:
            assert all(parent in self.tracks for parent in track["parent_uuid"])
            self.tracks[track.uuid] = track
        for sample in packet["perf_sample"]:
            assert sample.timebase_count
            ids = tables["callstacks"][sample.callstack_iid]["frame_ids"]
            frames = [tables["frames"][each] for each in ids]
            assert all(frame.mapping_id in tables["mappings"] for frame in frames)
            names = [tables["function_names"][frame.function_name_id].text for frame in frames]
            self.samples.append((sample.tid, tuple(names)))
        for event in packet["track_event"]:
            begun = None if event.type == "END" else self._slice(packet, event, tables)
            self._edges.append((packet.timestamp, event, begun))

    def _slice(self, packet, event, tables):
        annotations = {
            tables["debug_annotation_names"][each.name_iid].text: (each["string_value"] + [True])[0]
            for each in event["debug_annotations"]
        }
        category = tables["event_categories"][event.category_iids].text
        name = tables["event_names"][event.name_iid].text
        track = self.tracks[event.track_uuid]
        return Slice(track, category, name, annotations, event, packet.timestamp)

    def _pair_edges(self):
        """Perfetto sorts by time, and then an end closes the latest slice of its track."""
        stacks = collections.defaultdict(list)
        for time, event, begun in sorted(self._edges, key=lambda edge: edge[0]):
            if begun:
                self.slices.append(begun)
            if event.type == "BEGIN":
                stacks[event.track_uuid].append(begun)
            elif event.type == "END":
                stacks[event.track_uuid].pop().end = time
        assert not any(stacks.values()), "a slice has no end"

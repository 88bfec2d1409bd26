// Strings in structs and in results.
package main

type name string

type request struct {
	id    int
	path  string
	user  name
	body  []byte
	empty string
}

type item struct {
	count int
	label string
}

type narrow struct{ low, high int32 }

//go:noinline
func handle(r *request) string { return r.path[:4] }

//go:noinline
func double(i item) (item, error) { return item{2 * i.count, i.label}, nil }

//go:noinline
func split(share float64, count int32) narrow { return narrow{int32(share), count} }

func main() {
	handle(&request{7, "/index", "ann", []byte("a\x00b"), ""})
	double(item{2, "pears"})
	split(1.5, 2)
}

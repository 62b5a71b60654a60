// Package cli is the command-line plumbing of both programs.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
)

// A Console is where a command reads and writes.
type Console struct {
	Program  string
	In       io.Reader
	Out, Log io.Writer
}

// A Command takes the arguments after its name.
type Command func(ctx context.Context, c Console, args []string) error

// errUsage is a mistake in the command line, which has been explained already.
var errUsage = errors.New("usage")

// An ExitError ends the program with a code other than 1.
type ExitError struct {
	Code int
	Text string
}

func (e ExitError) Error() string { return e.Text }

// Run runs the command that args name. It returns 1 for a failure and 2 for a mistake in args.
func Run(ctx context.Context, c Console, usage string, commands map[string]Command, args []string) (exitCode int) {
	switch {
	case len(args) == 0:
		fmt.Fprint(c.Log, usage)
		return 2
	case len(args) == 2 && args[0] == "help" && commands[args[1]] != nil:
		args = []string{args[1], "-h"}
	case slices.Contains([]string{"-h", "-help", "--help", "help"}, args[0]):
		fmt.Fprint(c.Out, usage)
		return 0
	case commands[args[0]] == nil:
		fmt.Fprintf(c.Log, "%s: unknown command %q\n\n%s", c.Program, args[0], usage)
		return 2
	}
	switch err := commands[args[0]](ctx, c, args[1:]); {
	case err == nil || errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, errUsage):
		return 2
	default:
		fmt.Fprintf(c.Log, "%s: %s\n", c.Program, Printable(err.Error()))
		exit := ExitError{Code: 1}
		errors.As(err, &exit)
		return exit.Code
	}
}

// Printable keeps a supplier's text from steering the terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, s)
}

// Flags is a command's flag set.
type Flags struct {
	*flag.FlagSet
	Console Console
	help    string
}

// NewFlags takes a synopsis that starts with the command's name.
func NewFlags(c Console, synopsis, about string) *Flags {
	name, _, _ := strings.Cut(synopsis, " ")
	f := &Flags{flag.NewFlagSet(name, flag.ContinueOnError), c, fmt.Sprintf("Usage: %s %s\n\n%s\n\nFlags:\n", c.Program, synopsis, about)}
	f.SetOutput(c.Log)
	f.Usage = func() {}
	return f
}

// Arguments parses the flags and returns the rest. Flags may come after those too.
func (f *Flags) Arguments(args []string) (positional []string, err error) {
	for len(args) > 0 {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			fmt.Fprint(f.Console.Out, f.help)
			f.SetOutput(f.Console.Out)
			f.PrintDefaults()
			return nil, err
		} else if err != nil {
			return nil, f.Misuse("")
		}
		rest := f.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(positional, rest...), nil
		}
		positional, args = append(positional, rest[0]), rest[1:]
	}
	return positional, nil
}

// Misuse explains a mistake in the command line.
func (f *Flags) Misuse(why string) error {
	if why != "" {
		fmt.Fprintf(f.Console.Log, "%s %s: %s\n", f.Console.Program, f.Name(), why)
	}
	fmt.Fprintf(f.Console.Log, "Run \"%s %s -h\" for help.\n", f.Console.Program, f.Name())
	return errUsage
}

// Columns adds the flag -col, which fills in a dialect. Several stock columns are warehouses.
func (f *Flags) Columns(d *source.Dialect) {
	d.Columns = map[feed.Field]string{}
	usage := fmt.Sprintf("read `FIELD=HEADER`, repeatable; several stock columns are added up. The fields are\n%s", strings.Trim(fmt.Sprint(feed.Fields()), "[]"))
	f.Func("col", usage, func(s string) error {
		name, header, ok := strings.Cut(s, "=")
		if !ok || header == "" {
			return errors.New("write it as FIELD=HEADER, such as mpn=Article")
		}
		field := feed.Field(strings.ToLower(name))
		first := d.Columns[field]
		switch {
		case field != feed.FieldStock || first == "" && d.Warehouses == nil || first == header:
			d.Columns[field] = header
		case d.Warehouses == nil:
			delete(d.Columns, field)
			d.Warehouses = []string{first, header}
		case !slices.Contains(d.Warehouses, header):
			d.Warehouses = append(d.Warehouses, header)
		}
		return nil
	})
}

// ReadFile applies read to a file, and names the file in errors. No name gives the zero value.
func ReadFile[T any](name string, read func(io.Reader) (T, error)) (value T, err error) {
	if name == "" {
		return value, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return value, err
	}
	if value, err = read(file); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return value, errors.Join(err, file.Close())
}

// Count gives "1 offer" and "2 offers".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

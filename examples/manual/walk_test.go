package manual

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A step is a command of a console block, and the output that the page shows.
type step struct{ command, shown string }

func stepsOf(page string) (steps []step) {
	for _, block := range codeBlocks(page, "console") {
		for line := range strings.Lines(block) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				steps = append(steps, step{command: command})
			} else {
				steps[len(steps)-1].shown += line
			}
		}
	}
	return steps
}

// pattern matches the whole output, with anything or nothing for each "…".
func (s step) pattern() string {
	pieces := regexp.MustCompile(`\s*…\s*`).Split(withSingleSpaces(s.shown), -1)
	for i := range pieces {
		pieces[i] = regexp.QuoteMeta(pieces[i])
	}
	return `(?s)^` + strings.Join(pieces, ".*") + `$`
}

func TestTheCommandsOfTheManual(t *testing.T) {
	const separator = "--- next step ---"
	for _, path := range []string{root + "/README.md", root + "/docs/first-hour.md", root + "/docs/metasearch.md"} {
		steps := stepsOf(read(t, path))
		require.NotEmpty(t, steps, path)
		script := "set -e\n"
		for _, s := range steps {
			script += s.command + "echo '" + separator + "'\n"
		}
		dir := t.TempDir()
		shell := exec.CommandContext(t.Context(), "sh", "-c", script)
		shell.Dir = root
		shell.Env = append(os.Environ(), "TMPDIR="+dir, "GOBIN="+dir, "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"))
		output, err := shell.CombinedOutput()
		require.NoError(t, err, string(output))
		downloads := regexp.MustCompile(`(?m)^go: downloading .*`)
		outputs := strings.Split(downloads.ReplaceAllString(string(output), ""), separator)
		for i, s := range steps {
			assert.Regexp(t, s.pattern(), withSingleSpaces(outputs[i]), s.command)
		}
	}
}

package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../.."

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func glob(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func allPages(t *testing.T) []string {
	return append(glob(t, root+"/docs/*.md"), root+"/README.md", root+"/CHANGELOG.md")
}

// codeBlocks returns those of a page that are in one language.
func codeBlocks(page, language string) (blocks []string) {
	for _, found := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, found[1])
	}
	return blocks
}

// withSingleSpaces lets code and output be compared however they are indented and aligned.
func withSingleSpaces(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}

func TestAllGoCodeIsFromAnExample(t *testing.T) {
	var examples string
	for _, path := range append(glob(t, "example_*_test.go"), glob(t, root+"/match/postgres/example*_test.go")...) {
		examples += read(t, path)
	}
	examples = withSingleSpaces(examples)
	for _, path := range allPages(t) {
		for _, block := range codeBlocks(read(t, path), "go") {
			assert.True(t, strings.Contains(examples, withSingleSpaces(block)), "%s has code that no example has:\n%s", path, block)
		}
	}
}

func anchorsOf(page string) (anchors []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, path := range allPages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(read(t, path), -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, path) && anchor != "" {
				assert.Contains(t, anchorsOf(read(t, target)), anchor, "%s links to %s", path, link[0])
			}
		}
	}
}

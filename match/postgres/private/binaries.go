package private

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	embeddedpostgres "github.com/fergusstrange/embedded-postgres/v2"
)

// findBinaries returns the folder of PostgreSQL's programs: installed ones, or else downloaded ones.
// An existing cluster needs its own major version; "" takes any.
func findBinaries(ctx context.Context, major, dataDir, mirror string) (bin string, release func() error, err error) {
	if bin := installedBinaries(ctx, major); bin != "" {
		return bin, func() error { return nil }, nil
	}
	version, ok := map[string]embeddedpostgres.PostgresVersion{
		"15": embeddedpostgres.V15, "16": embeddedpostgres.V16, "17": embeddedpostgres.V17, "18": embeddedpostgres.V18, "": embeddedpostgres.V18,
	}[major]
	if !ok {
		return "", nil, fmt.Errorf("the data needs PostgreSQL %s; install it, or put its programs on PATH", major)
	}
	// They go beside the data, where the server's user can reach them even if this is root.
	home := filepath.Join(dataDir, "postgres")
	provider := embeddedpostgres.DownloadProvider{CacheDir: filepath.Join(home, "programs"), BaseURL: mirror}
	found, err := provider.Acquire(ctx, embeddedpostgres.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", nil, fmt.Errorf("PostgreSQL is not installed and could not be downloaded; install it, or set DATABASE_URL: %w", err)
	}
	err = filepath.WalkDir(provider.CacheDir, func(path string, _ os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return giveToServerUser(path)
	})
	return filepath.Join(found.Dir, "bin"), found.Release, err
}

// installedPatterns are where packages put the programs that they keep off PATH.
var installedPatterns = []string{
	"/usr/lib/postgresql/*/bin/initdb", "/usr/pgsql-*/bin/initdb", "/opt/homebrew/opt/postgresql*/bin/initdb",
	"/usr/local/opt/postgresql*/bin/initdb", `C:\Program Files\PostgreSQL\*\bin\initdb.exe`,
}

func installedBinaries(ctx context.Context, major string) string {
	var found []string
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	for _, pattern := range installedPatterns {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		slices.Reverse(paths)
		found = append(found, paths...)
	}
	for _, path := range found {
		path, err := filepath.EvalSymlinks(path)
		if err != nil {
			continue
		}
		banner, _ := exec.CommandContext(ctx, filepath.Join(filepath.Dir(path), "pg_ctl"), "--version").Output()
		if version := regexp.MustCompile(`\d+`).Find(banner); version != nil && (major == "" || string(version) == major) {
			return filepath.Dir(path)
		}
	}
	return ""
}

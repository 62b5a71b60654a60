package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// An outputFile takes the place of the file with its name only once it is whole.
type outputFile struct {
	*os.File
	target string // blank for a pipe or a device, which is written as it is
}

func createOutput(name string) (*outputFile, error) {
	const usualMode = 0o644
	mode := os.FileMode(usualMode)
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		return &outputFile{File: file}, err
	} else if err == nil {
		mode = info.Mode()
	}
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		name = linked
	}
	file, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".*.part")
	if err != nil {
		return nil, err
	}
	return &outputFile{file, name}, file.Chmod(mode)
}

// finish puts the file in its place, or drops it after a failure.
func (f *outputFile) finish(failure error) error {
	err := errors.Join(failure, f.Close())
	switch {
	case f.target == "":
		return err
	case err != nil:
		return errors.Join(err, os.Remove(f.Name()))
	}
	return os.Rename(f.Name(), f.target)
}

// writeFile does nothing without a name.
func writeFile(name string, write func(io.Writer) error) error {
	if name == "" {
		return nil
	}
	file, err := createOutput(name)
	if err != nil {
		return err
	}
	return file.finish(write(file))
}

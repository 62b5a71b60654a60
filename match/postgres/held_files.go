package postgres

import (
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"slices"

	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/stock"
)

// keepHeldFile replaces the one that is kept for the file's source.
func (l *load) keepHeldFile(ctx context.Context, file *intake.File, isNew bool) error {
	const pieceSize = 8 << 20
	const ofSource = `FROM catalog.held_files WHERE (supplier, source) = ($1, $2)`
	if isKept, err := value[bool](ctx, l.Catalog, `SELECT EXISTS (SELECT `+ofSource+`)`, l.supplier, file.Source); err != nil || isKept && !isNew {
		return err
	}
	var data bytes.Buffer
	packer, _ := flate.NewWriter(&data, flate.BestSpeed) // only its level could be wrong
	err := errors.Join(file.Save(packer), packer.Close(), l.exec(ctx, `DELETE `+ofSource, l.supplier, file.Source))
	pieces := slices.Collect(slices.Chunk(data.Bytes(), pieceSize))
	for i := 0; i < len(pieces) && err == nil; i++ {
		err = l.exec(ctx, `INSERT INTO catalog.held_files VALUES ($1, $2, $3, $4)`, l.supplier, file.Source, i, pieces[i])
	}
	return err
}

// HeldFile returns a hold's file. After [Catalog.AskToApply], giving it to [Catalog.Take] applies it.
// It is nil for a hold that an earlier release made, whose file must be fetched again.
func (c *Catalog) HeldFile(ctx context.Context, h Hold) (*intake.File, error) {
	if h.hasChangesOnly {
		history, err := value[stock.Supplier](ctx, c, `SELECT history FROM catalog.suppliers WHERE name = $1`, h.Supplier)
		return intake.HeldChanges(h.Supplier, intake.Supplier{Stock: history}), err
	}
	var data, piece []byte
	err := c.each(ctx, []any{&piece}, func() error {
		data = append(data, piece...)
		return nil
	}, `SELECT data FROM catalog.held_files WHERE (supplier, source) = ($1, $2) ORDER BY piece`, h.Supplier, h.Source)
	if err != nil || data == nil {
		return nil, err
	}
	return intake.Restore(flate.NewReader(bytes.NewReader(data)))
}

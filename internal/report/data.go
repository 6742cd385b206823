package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	"example.com/galperin/internal/table"
)

// A dataset is rows of values under their columns.
type dataset struct {
	columns []table.Column
	rows    [][]any
}

// datasetOf lays out findings under their JSON names. A nil is an empty cell.
func datasetOf[T any](findings []T) dataset {
	d := dataset{rows: make([][]any, len(findings))}
	fields := reflect.VisibleFields(reflect.TypeFor[T]())
	slices.SortStableFunc(fields, func(f, g reflect.StructField) int { return cmp.Compare(f.Tag.Get("csv"), g.Tag.Get("csv")) })
	for _, field := range fields {
		name := field.Tag.Get("json")
		if name == "" || name == "-" || field.Type.Kind() == reflect.Slice {
			continue
		}
		d.columns = append(d.columns, table.Column{Name: name, Left: field.Type.Kind() == reflect.String, Typed: name == "recurrence"})
		for i, finding := range findings {
			var cell any
			switch value := reflect.Indirect(reflect.ValueOf(finding).FieldByIndex(field.Index)); {
			case !value.IsValid():
			case name == "margin":
				cell = fmt.Sprintf("%.5e", value.Float())
			default:
				cell = value.Interface()
			}
			d.rows[i] = append(d.rows[i], cell)
		}
	}
	return d
}

// dataset has a row for each moment.
func (w *Witness) dataset() dataset {
	if w == nil {
		return dataset{}
	}
	type row struct {
		Witness
		Moment
	}
	var rows []row
	for _, m := range w.Moments {
		rows = append(rows, row{*w, m})
	}
	return datasetOf(rows)
}

// datasets are the findings, and the data behind each figure, by name.
type datasets map[string]dataset

func (r *Report) datasets() datasets {
	sets := datasets{
		"searches": datasetOf(r.Searches), "tallies": datasetOf(r.Tallies), "powers": datasetOf(r.Powers), "formulas": datasetOf(r.Formulas),
		"drift_laws": datasetOf(r.Drift), "growth_laws": datasetOf(r.Growth), "bits_laws": datasetOf(r.Bits), "loops": datasetOf(r.Loops),
		"roundings": datasetOf(r.Roundings), "recurrences": datasetOf(r.Recurrences), "bounds": datasetOf(r.Bounds), "witness": r.Witness.dataset(),
	}
	maps.DeleteFunc(sets, func(_ string, d dataset) bool { return len(d.rows) == 0 })
	for _, figure := range r.figures {
		var d dataset
		for cells := range figure.Data() {
			if d.columns == nil {
				d.columns = table.Named(cells...)
			} else {
				d.rows = append(d.rows, table.Values(cells))
			}
		}
		sets[figure.Name] = d
	}
	return sets
}

func (d dataset) writeCSV(w io.Writer) error {
	t, err := table.New(w, table.Options{Format: table.CSV}, d.columns...)
	if err != nil {
		return err
	}
	for _, row := range d.rows {
		_ = t.Row(row...) // Close returns the error
	}
	return t.Close(nil)
}

// SearchColumns are those of the searches.
func SearchColumns() []table.Column { return datasetOf[Search](nil).columns }

// SearchRows returns the searches.
func (r *Report) SearchRows() [][]any { return datasetOf(r.Searches).rows }

// WriteCSV writes every table as one. The first column names the table that a
// row is from, and the row leaves the columns of other tables empty.
func (r *Report) WriteCSV(w io.Writer) error {
	sets, all := r.datasets(), dataset{columns: table.Named("table")}
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		var places []int
		for _, column := range sets[name].columns {
			place := slices.IndexFunc(all.columns, func(c table.Column) bool { return c.Name == column.Name })
			if place < 0 {
				place, all.columns = len(all.columns), append(all.columns, column)
			}
			places = append(places, place)
		}
		for _, cells := range sets[name].rows {
			row := make([]any, len(all.columns))
			row[0] = name
			for i, place := range places {
				row[place] = cells[i]
			}
			all.rows = append(all.rows, row)
		}
	}
	return all.writeCSV(w)
}

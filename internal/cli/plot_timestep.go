package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/settings"
	"example.com/galperin/plots"
	"example.com/galperin/rational"
)

func timestepFigure(cmd *cobra.Command) figureBuilder {
	const usual = string(precision.Clamped) // since the map of simulate's default is all but empty
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.Long = `Run one loop at many N and many time steps, and mark what goes wrong first in
each run, as simulate would. N is from 1 to 1000 unless you give a range A..B. The
steps are a range too, by default five decades up to about the time that the heavy
block takes to reach the wall. Both are spaced by a constant factor.

` + loopHelp()
	cmd.Example = `  galperin plot timestep -o timestep.png
  galperin plot timestep --loop overlap --light-width 0.1 --heavy-width 0.2 -o tunnel.svg
  galperin plot timestep 10..1e4 --dt 1e-6..0.1 --loop crossing --mode float32 -o float32.pdf`
	for _, s := range settings.In(settings.Start, settings.Simulator) {
		switch s.Name {
		case precision.SettingStep:
			s.Usage = "the time steps, as `A..B`"
		case precision.SettingLoop:
			s.Default = usual
		}
		addSetting(cmd, s, false)
	}
	hideSettings(cmd, collide.SettingRestitution, collide.SettingWallRestitution)
	readMethod, budget := simulatorMethods.addOne(cmd), addBudget(cmd, defaultBudget)
	spacing := settings.Spacing{Points: 31, Log: true}
	addWhole(cmd, &spacing.Points, "points", "take `P` values of N, and as many steps", 2, 200)

	return func(args []string) (*plots.Figure, error) {
		texts := givenTexts(cmd)
		steps := texts[precision.SettingStep]
		texts[settings.N], texts[precision.SettingStep] = "1", "1" // which the study replaces
		if _, given := texts[precision.SettingLoop]; !given {
			texts[precision.SettingLoop] = usual
		}
		system, systemErr := texts.System()
		method, err := readMethod()
		if err := cmp.Or(systemErr, err); err != nil {
			return nil, err
		}
		var study precision.TimestepStudy
		if study.Simulation, err = texts.Simulation(system, method); err != nil {
			return nil, err
		}
		longest := int(math.Floor(study.Log10Time() + 1e-9))
		if study.Ns, err = spacedValues(settings.N, append(args, "1..1000")[0], spacing); err != nil {
			return nil, err
		}
		if study.Steps, err = spacedValues(precision.SettingStep, cmp.Or(steps, fmt.Sprintf("1e%d..1e%d", longest-5, longest)), spacing); err != nil {
			return nil, err
		}
		const advice = "take fewer --points, smaller N or longer steps, or raise --budget"
		if err := cmp.Or(study.Validate(), (study.Cost() + plots.DrawCost).Within(*budget)); err != nil {
			return nil, overBudget(err, advice)
		}
		found, err := study.Run(collide.WithBudget(cmd.Context(), *budget), progress(cmd, "simulating"))
		if err != nil {
			return nil, overBudget(err, advice)
		}
		return plots.Timestep(found), nil
	}
}

func spacedValues(name collide.Setting, text string, spacing settings.Spacing) (values []rational.Number, err error) {
	if !settings.IsRange(text) {
		return nil, settings.Blame(name, errors.New("a map takes a range of "+string(name)+": write A..B"))
	}
	r, err := settings.Texts{name: text}.Range(spacing)
	for i := 0; i < r.Len && err == nil; i++ {
		values = append(values, rational.Number{})
		values[i], err = rational.Parse(r.Number(i))
	}
	return values, err
}

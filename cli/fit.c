/* abut fit: derives the coefficients of the length forms. */
#include "fit.h"

#include "commands.h"
#include "support/messages.h"
#include "support/output.h"

#include <float.h>
#include <math.h>

/* Under eight million angles. Finer steps give the integral's digits, only more slowly. */
#define SMALLEST_STEP 1e-7

/* Even, for Simpson's rule, whose error is then below that of rounding. */
enum { INTERVALS = 4096 };

typedef enum form { LINEAR, QUADRATIC, BOTH, FORM_COUNT } form;

static const char *const form_names[] = {"linear", "quadratic", "both", NULL};

/* The sums of the normal equations, where excess is the true length less 1. */
typedef struct moments {
    double lo2, lo3, lo4, excess_lo, excess_lo2;
} moments;

static void add_angle(moments *sums, double angle, double weight) {
    double lo = tan(angle), excess = 1 / cos(angle) - 1;
    sums->lo2 += weight * lo * lo;
    sums->lo3 += weight * lo * lo * lo;
    sums->lo4 += weight * lo * lo * lo * lo;
    sums->excess_lo += weight * excess * lo;
    sums->excess_lo2 += weight * excess * lo * lo;
}

/* A factor common to all the sums cancels, so Simpson's weights need no scaling. */
static moments integrate(void) {
    moments sums = {0};
    for (int i = 0; i <= INTERVALS; i++)
        add_angle(&sums, EIGHTH_TURN * i / INTERVALS, i == 0 || i == INTERVALS ? 1 : 2 + 2 * (i % 2));
    return sums;
}

static int angle_count(double step) {
    return (int)(EIGHTH_TURN / step) + 1;
}

static moments sample(double step) {
    moments sums = {0};
    for (int i = angle_count(step) - 1; i >= 0; i--)
        add_angle(&sums, i * step, 1);
    return sums;
}

static fitted_form solve(form chosen, const moments *sums) {
    fitted_form fit = {.name = form_names[chosen]};
    if (chosen == LINEAR) {
        fit.linear = sums->excess_lo / sums->lo2;
    } else if (chosen == QUADRATIC) {
        fit.quadratic = sums->excess_lo2 / sums->lo4;
    } else {
        double determinant = sums->lo2 * sums->lo4 - sums->lo3 * sums->lo3;
        fit.linear = (sums->excess_lo * sums->lo4 - sums->excess_lo2 * sums->lo3) / determinant;
        fit.quadratic = (sums->excess_lo2 * sums->lo2 - sums->excess_lo * sums->lo3) / determinant;
    }
    for (int i = 0; i <= INTERVALS; i++) {
        double angle = EIGHTH_TURN * i / INTERVALS, error = fitted_length(&fit, tan(angle)) * cos(angle) - 1;
        /* Rounded outward to the digits that are shown, so that they are bounds. */
        fit.min_error = fmin(fit.min_error, floor(1e4 * error) / 1e4);
        fit.max_error = fmax(fit.max_error, ceil(1e4 * error) / 1e4);
    }
    return fit;
}

static void print_fit(const fitted_form *fit, double step) {
    printf("%s: hi", fit->name);
    if (fit->linear != 0)
        printf(" + %.7f lo", fit->linear);
    if (fit->quadratic != 0)
        printf(" + %.7f lo^2/hi", fit->quadratic);
    if (step > 0)
        printf("\n  fitted: by least squares, on %s angles %g radians apart\n", with_commas(angle_count(step)).text,
               step);
    else
        puts("\n  fitted: by least squares, over all angles");
    printf("  error:  %+.2f%% to %+.2f%%\n", 100 * fit->min_error, 100 * fit->max_error);

    printf("  C:      float length = %s", fit->quadratic != 0 ? "hi > 0 ? hi" : "hi");
    if (fit->linear != 0)
        printf(" + %.8ff * lo", fit->linear);
    if (fit->quadratic != 0)
        printf(" + %.8ff * lo * (lo / hi) : 0", fit->quadratic);
    puts(";");
}

/* Every form is exact at angle 0, and through as many more angles as it has coefficients: that would be no fit. */
static bool check_step(double step, int coefficients) {
    if (step < SMALLEST_STEP)
        return fail("--step %g is too small: the least is %g, and without --step the fit covers all angles", step,
                    SMALLEST_STEP);
    if (angle_count(step) >= coefficients + 2)
        return true;
    return fail("--step %g leaves too few samples: %s from 0 to pi/4, where this fit needs %d; use at most %g", step,
                counted(angle_count(step), "angle", "angles").text, coefficients + 2,
                floor(100 * EIGHTH_TURN / (coefficients + 1)) / 100);
}

static bool write_plot(const arguments *given, const fitted_form *fits, int count) {
    output out;
    if (!output_open(&out, given))
        return false;
    plot_forms(out.file, fits, count);
    return output_finish(&out, true);
}

static exit_status run_fit(const arguments *given) {
    int chosen = FORM_COUNT;
    double step = 0;
    if (!choose("--form", option_text(given, "form"), form_names, &chosen) ||
        !option_number(given, "step", 0, DBL_MAX, &step))
        return EXIT_USAGE;
    if (option_text(given, "step") && !check_step(step, chosen >= BOTH ? 2 : 1))
        return EXIT_USAGE;

    moments sums = step > 0 ? sample(step) : integrate();
    fitted_form fits[FORM_COUNT];
    int count = 0;
    for (int each = LINEAR; each < FORM_COUNT; each++)
        if (chosen == each || chosen == FORM_COUNT)
            fits[count++] = solve((form)each, &sums);
    if (option_text(given, "output") && !write_plot(given, fits, count))
        return EXIT_FAILED;
    for (int i = 0; i < count; i++)
        print_fit(&fits[i], step);
    return output_finish(&(output){.file = stdout}, true) ? EXIT_DONE : EXIT_FAILED;
}

static const option_spec fit_options[] = {
    {.name = "form", .value = "FORM", .help = "linear, quadratic, or both terms at once (default: all three)"},
    {.name = "step", .value = "RADIANS", .help = "fit on angles this far apart (default: over all angles)"},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "also draw each form and its error, as SVG"},
    {0},
};

const command fit_command = {
    .name = "fit",
    .summary = "derive the coefficients of a length without a square root",
    .synopsis = "[--form linear|quadratic|both] [--step RADIANS] [-o plot.svg]",
    .description = "Fits hi + r lo, hi + c lo^2/hi, or both terms, to the length of (dx, dy) by least\n"
                   "squares, where hi is the greater of |dx| and |dy| and lo is the lesser. Prints the\n"
                   "coefficients, the range of the error, and a line of C.\n",
    .examples = "  abut fit --form linear\n"
                "  abut fit --form quadratic --step 0.01\n"
                "  abut fit -o plot.svg\n",
    .options = {fit_options},
    .run = run_fit,
};

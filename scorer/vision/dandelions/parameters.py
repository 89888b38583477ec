"""The numbers by which the Dandelions reader decides, by stage. Each comment gives the unit, then the reason.

Each stage is handed its own section; `tools/benchmark/stages.py` has the values that switch one off.
Numbers that a weights file or a stored lesson depends on are not here: they cannot be tuned, and stay by their code.
An "edge" is that of a die, a "card width" is the side of a square of a card's area, "hue steps" are on the even scale
of `classify/palette.py`, and "nats" are natural logarithms of odds.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class CardParameters:
    whole_side: int = 288  # pixels on the photo's longer side; enough to tell where the flower is
    close_side: int = 224  # pixels across a close-up; the flower and some table
    flower_width: int = 190  # pixels in that close-up; the size that the network sees best
    covered: float = 0.5  # probability; above it a pixel counts as card, or as core
    min_flower: int = 400  # map pixels of cover; less is clutter
    core_levels: tuple[float, ...] = (0.5, 0.7, 0.85, 0.3)  # probability; higher parts joined cores, lower mends one
    max_misfit: float = 0.25  # card widths from a ring of equal cards; a tilted flower has about 0.1
    min_cut_core: int = 150  # map pixels; cutting makes five parts of anything, so they must be sizeable
    max_cut_misfit: float = 0.4  # card widths; cut cores are rougher
    cut_ring: float = 0.75  # factor on a flower's score if its cores had to be cut; cards that touch are common
    no_ring: float = 0.25  # factor if there are no five at all; any cross of lines has a centre
    plain_flower: float = 0.8  # flower's score; above it another look could add little; a bowl reaches 0.62
    max_rim: float = 0.045  # flower widths that it grows over cover; twice the rim it was trained to leave
    max_band: float = 0.45  # card widths by which an outline may fall short; a track is two dice wide at most
    min_band: float = 0.05  # of a card's area; less is only the roughness of the views
    rare_colour: float = 0.02  # share of the table around a card; what is rarer is not the table's colour
    min_votes: int = 3  # cards that must have something at a place; clutter may lie beside two
    outline_tolerance: float = 0.6  # map pixels; drops the staircase and keeps the corners
    max_overhang: float = 1  # edges by which a foot may miss its card; a rim of the table's colour goes unseen
    rim_error: float = 0.2  # edges further out for each nat in favour of no card
    foot_error: float = 0.1  # edges deeper in one card than in another for each nat in its favour


@dataclass(frozen=True)
class ProposalParameters:
    scales: tuple[int, ...] = (704, 256, 112)  # pixels on the longer side; from a whole table down to a few dice
    threshold: float = 0.15  # probability; low, because every proposal is classified
    max_proposals: int = 150  # several times a game's dice; bounds the time on a busy table
    min_coarse_size: float = 13  # pixels at a coarser scale; a finer one has seen what is smaller
    card_pixels: float = 125  # across a card in the first search; dice are then about the size the finder sees best
    second_search: bool = True  # of the flower alone, if the dice are not those of a finished game
    close_zoom: float = 1.25  # times the finder's usual size; so that the second search can find other dice
    dice_a_flower: float = 20  # edges across the flower; the usual, for want of sure dice
    dice_a_flower_range: tuple[float, float] = (8, 36)  # beyond it the sure dice are not believed


@dataclass(frozen=True)
class DiceParameters:
    hopeless: float = 0.03  # objectness; no later evidence would make a die of less
    strong_proposal: float = 0.4  # finder's score; above it a first refusal is not final, below it a first yes is not
    settled: float = 0.95  # probability of the pips; with less the crop is augmented
    augmentations: tuple[tuple[float, float], ...] = ((0, 1), (0.45, 0.92), (-0.45, 1.08))  # radians and zoom; mild
    neutral_score: float = 0.55  # finder's score that leaves the odds as they are
    score_power: float = 4  # exponent; the finder saw more of the surroundings, so its opinion counts too
    min_spacing: float = 0.55  # edges between the middles of two top faces, seen from a steep angle
    trusted: float = 0.9  # objectness; such dice set the size and lean for the rest
    min_for_plane: int = 8  # trusted dice; enough for three coefficients
    slope_ridge: float = 0.05  # penalty; keeps the plane level across a mere row of dice
    size_slack: float = 0.14  # log of the size; the network's own error
    size_penalty: float = 35  # nats per unit beyond that; rules out the dice printed on the start space
    sharpening: float = 1.6  # factor on the logits; fitted on generated games, as training smoothed its labels
    alone_best: float = 0.98  # objectness of the best die, without cards; any busy picture has look-alikes
    alone_median: float = 0.85  # and of the median one
    alone_plain: float = 0.998  # objectness; one such die is enough, whatever lies around it


@dataclass(frozen=True)
class CountParameters:
    likely: float = 0.5  # objectness; above it a die counts, unless its colour has too many
    negligible: float = 0.002  # objectness; what is fainter is not even asked about
    plain: float = 0.93  # objectness; it drops none above it
    max_tipped: int = 2  # dice of a colour; further from eleven, the game is not finished
    max_stray: int = 2  # dice in a colour of their own; beside two whole sets they are part of the art
    max_printed: int = 3  # dice; with no more the cards are empty, but for the two that are printed there
    printed_odds: float = 0.003  # factor for those
    small_printed: float = 8  # edges in a card width; a smaller one there is surely printed


@dataclass(frozen=True)
class ColourParameters:
    vivid_range: tuple[float, float] = (0.72, 0.96)  # quantiles of saturation; above pips and glare, below fringes
    side_reach: float = 0.45  # edges round the middle of a die's sides, which glare spares
    pip_pixels: int = 6  # of a crop, the least like its top face; the size of one pip
    vivid_ink: float = 0.2  # saturation; paler pips are never taken for the plastic
    other_ink: float = 15  # degrees of hue; pips nearer to their plastic do no harm
    tinged: float = 0.33  # of the way from the plastic's shade to that of the pips; blur mixes them
    min_pixels: int = 40  # of a crop; if fewer are clean, it was the pips that were mistaken
    burnt_gain: float = 0.6  # by which a channel that is cut off was brighter, if that is so of the whole photo
    grey: float = 0.15  # saturation; below it plastic has no hue
    hue_range: tuple[float, float] = (0.06, 0.16)  # saturation from which hue counts, and fully; white dice have none
    within: tuple[float, float, float] = (3.5, 0.12, 0.35)  # a die's usual deviation: hue steps, saturation, log value
    within_dice: float = 8  # dice that those count for, against the deviations in the photo
    miscounts: tuple[int, ...] = (0, 1, 6)  # dice by which a set misses eleven
    miscount_costs: tuple[float, ...] = (0, 3, 10)  # nats at those; the first missing die says most
    twelfth_cost: float = 8  # nats for each die of a set beyond eleven; the box holds no more
    min_for_count: int = 15  # dice; fewer are not a game's sets
    min_for_tone: int = 9  # dice in each of two sets of one hue; fewer lie in glare or shadow
    min_vivid: float = 0.25  # saturation of such a small set; a paler one has no hue to speak of
    gap_scatters: float = 3.7  # sigmas between two sets; the halves of one set are 2.7 to 3.5 apart
    gap_range: tuple[float, float] = (1.7, 5)  # usual deviations; less is never two colours, and more always is
    foreign_cost: float = 2.5  # nats for other colours than the rulebook's; a lamp is the likelier cause
    taught_spread: tuple[float, float, float] = (6, 0.15, 0.2)  # as in `palette.py`; the light is never quite undone
    same_hue: float = 15  # hue steps or degrees; two names this near are for one set


@dataclass(frozen=True)
class LampParameters:
    """Warmth is defined in `classify/lighting.py`."""

    warmths: tuple[float, float, float] = (-0.6, 0.81, 0.1)  # from, to, step; dusk to a filament lamp
    usual_warmth: float = 0.25  # scale of Student's t; cameras take out most of it
    rises: tuple[float, ...] = (0.1, 0.22, 0.36)  # warmth from the centre to one side; up to a lamp against a window
    directions: int = 12  # of that rise; finer steps change a hue by less than dice stray
    blend: float = 0.7  # of the way to a card's middle, over which one light gives way to the other
    two_lamps_cost: float = 4  # nats; they are the rarer case, and have many more ways to fit by chance
    side: int = 192  # pixels across the view in which whites are sought; a pip is then about two
    white_share: float = 0.02  # of a card, the brightest; a few seeds or spaces
    off_white: float = 0.1  # warmth (scale) of those spots under daylight; paper and pale inks are not quite white


@dataclass(frozen=True)
class NumberParameters:
    max_numbers: int = 14  # proposals read; five numbers and their look-alikes
    same_place: float = 0.15  # card widths; about the error of a card's frame
    plain: float = 5  # nats for a number in plain view; five of them outvote the usual order
    clockwise: float = 0.7  # nats over the other way round; most tables lay the cards so
    muddled: float = -7  # nats for an order that does not rise; a few tables do that
    mirrored: float = -4  # nats for a mirrored photo, as a front camera takes
    decisive: float = 10  # nats by which taught art prefers one order; two plain numbers could not overturn that
    unmirrored: float = 0.998  # probability of the order; that takes three numbers, which no mirror would leave
    told: float = 1  # nats by which a card alone prefers one value, to count as legible


@dataclass(frozen=True)
class MatchingParameters:
    max_shift: int = 5  # pixels of a straightened card; the error of its frame
    same_art: tuple[float, float] = (0.15, 0.3)  # correlation; a lesson counts from the first, fully from the second
    near_best: float = 0.4  # share of the best lesson's fit; a newer one within it wins, so that corrections hold
    art_weight: float = 20  # nats per unit of correlation; taught art overrules the numbers


@dataclass(frozen=True)
class LessonParameters:
    newest: int = 3  # lessons consulted; few, so that a large deck reads as fast as a small one
    emptiest: int = 2  # more, with the fewest dice, which show the most art
    max_point_miss: float = 0.15  # card widths by which a label's point may miss its card; outlines are rough
    contradicted: float = 1e-4  # probability of a label's values by a lesson's art; other art leaves 1 in 120


@dataclass(frozen=True)
class WarningParameters:
    min_edge: float = 15  # pixels; below it pips run together
    min_sharpness: float = 2.3  # ratio of slopes; sharp photos have 3 to 7, a smear of 0.4 edges about 1.8
    min_evenness: float = 0.68  # of the least sharpness to the most; a still photo has over 0.7
    steady: float = 3.3  # sharpness above which no evenness is asked for; a smear of 0.25 edges gives 2.3 to 3.1
    min_card_sharpness: float = 1.8  # a plain edge has less fine detail than pips: from 2.2 if sharp
    room: float = 0.06  # of the way from a card's middle to its outline, that must be in the picture beyond it
    too_bright: float = 0.2  # share of the dice's surroundings that is cut off; named only if the reading suffers
    many_unsure: int = 4  # dice; so few are quicker to check than to photograph again
    many_unsure_share: float = 0.25  # of the dice; likewise


@dataclass(frozen=True)
class CloserParameters:
    tried: int = 5  # homographies; each card may give one, if they share their art
    same_die: float = 0.75  # edges between the feet of one die in two photos; less than between two dice
    min_agreeing: int = 2  # dice with the same place and pips; one may do so by chance
    min_share: float = 0.6  # of the first photo's dice that the closer one should show; its frame cuts some
    least_doubt: float = 0.01  # probability; two sure photos that disagree then weigh alike
    any_colour: float = 0.03  # dice that count for every colour, beside those that both photos show
    unseen_card: float = 0.2  # probability that a die beyond the first photo is on any card


@dataclass(frozen=True)
class DandelionsParameters:
    cards: CardParameters = CardParameters()
    proposals: ProposalParameters = ProposalParameters()
    dice: DiceParameters = DiceParameters()
    count: CountParameters = CountParameters()
    colours: ColourParameters = ColourParameters()
    lighting: LampParameters = LampParameters()
    numbers: NumberParameters = NumberParameters()
    matching: MatchingParameters = MatchingParameters()
    lessons: LessonParameters = LessonParameters()
    warnings: WarningParameters = WarningParameters()
    closer: CloserParameters = CloserParameters()


PARAMS = DandelionsParameters()

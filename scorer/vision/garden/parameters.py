"""The numbers by which the garden reader decides, grouped by stage. Each comment gives the unit, then the reason.

Each stage is handed its own section; `tools/benchmark/stages.py` has the values that switch one off.
Numbers that a weights file or a stored lesson depends on are not here: they cannot be tuned, and stay by their code.
A "share" runs from 0 to 1, a "correlation" is that of template matching, and "cells" measure length on the grid.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class LatticeParameters:
    seeds: int = 5  # centres to grow a grid from; one bad seed must not lose the garden
    seed_candidates: int = 20  # centres looked at for those, since a lone one gives no first cell
    seed_neighbours: int = 6  # nearest centres; enough to include both axes of an oblong cell
    min_axis_sine: float = 0.75  # of the angle between a cell's axes; rules out diagonals
    reaches: tuple[int, ...] = (1, 2, 3, 4, 6, 9, 24, 24)  # cells from the seed; perspective shows only gradually
    inlier_distance: float = 0.27  # cells; a card slips less, and a wrong pitch soon errs more
    min_cells: int = 3  # fewer fix no grid
    explained: float = 0.7  # plots per centre; two seeds that agree on so many end the search early


@dataclass(frozen=True)
class RefineParameters:
    max_gardens: int = 7  # in one photo; more than ever sit at a table
    min_further_score: float = 2.5  # about that many clear plots; leftovers of the first garden score less
    margin: float = 1.2  # cells of table round a close-up, so that a missed row shows
    rounds: int = 3  # close-ups; most gardens need one


@dataclass(frozen=True)
class SearchParameters:
    scales: tuple[int, ...] = (384, 608, 224)  # pixels on the longer side; usual plots, then small, then large
    table_scales: tuple[int, ...] = (608, 384)  # likewise, where the photo is known to show a whole table
    min_centres: int = 8  # on a patch of cover; one with fewer is a card or a compost pile
    convincing: float = 0.9  # grid quality; above it no other grid is tried
    plausible: float = 0.55  # grid quality; below it a patterned table would pass for a garden
    plausible_small: float = 0.8  # likewise, for a few plots; any one card can be cut into that many
    explained: float = 0.8  # share of the covered area; with that much in convincing grids the search ends
    min_plots_beside: int = 9  # in a second garden; fewer are spare cards
    cut_off_weight: float = 0.35  # of a garden's size if it runs off the picture; it is likely a neighbour's


@dataclass(frozen=True)
class DetectionParameters:
    min_cover: float = 0.1  # share; a cell with less is examined only if it touches a plot
    max_cover: float = 0.99  # share; the finder alone never settles a cell
    bare: float = -4.5  # logit of that share; no plot has been seen under -2.3, so the plot network is spared these
    framed_cover_weight: float = 0.4  # of its logit; a tight frame shows the finder no table to compare with
    framed_prior: float = 1  # logit; most cells in a frame are plots
    max_objectness: float = 6  # logit; capped so that other evidence can overrule it
    min_anchors: int = 4  # plots; fewer would bend the grid to one card's slip
    edge_room: float = 0.04  # cells; nearer the picture's edge, more may lie beyond it


@dataclass(frozen=True)
class OccupancyParameters:
    sure: float = 4  # logit; 98%
    min_examples: int = 4  # sure plots; fewer say nothing of the deck's colours
    example_logit: float = 9  # only the surest are examples, or mistakes would confirm each other
    distance_floor: float = 0.05  # palette distance; bounds the ratio of two tiny distances
    outlier_ratio: float = 2  # times further from any plot than plots are from each other
    table_share: float = 0.7  # of that distance; only what is unlike every plot may stand for the table
    colour_weight: float = 6  # logits per e-fold of the distance ratio
    max_shift: float = 9  # logits; enough to overturn a sure mistake, and no more


@dataclass(frozen=True)
class ApartParameters:
    overlapping: float = 0.4  # share of the cards that are partly covered; a garden has half or more
    stray_overlaps: float = 0.1  # likewise; one card among a dozen may be misplaced
    max_loose_cards: int = 4  # beside a garden: the draw pile and three compost piles


@dataclass(frozen=True)
class LayoutParameters:
    scales: tuple[int, ...] = (112, 192, 288, 384, 480, 640)  # pixels; one of them suits any number of cards
    pooled_scales: int = 3  # the best ones, since each misses a few cards
    card_threshold: float = 0.05  # probability of a card's centre; low, because proposals are checked
    plot_threshold: float = 0.15  # probability of a plot's centre; likewise
    max_residual: float = 0.17  # cells; four centres further from a parallelogram are not one card's
    neighbours: int = 5  # cards that lend one their shape; near enough to share its perspective
    min_patch: int = 150  # map pixels; a smaller patch is clutter
    min_fill: float = 0.8  # share of its bounding rectangle that a card's patch covers
    max_aspect: float = 2  # long side over short; more is two cards
    score_weights: tuple[float, float, float] = (0.5, 0.5, 0.3)  # of plots, centre and gap; about one for a card
    min_proposal: float = 0.2  # score; less is not worth the plot network's time
    network_weight: float = 2  # of its verdict against the finder's, since it sees closer
    diamond_weight: float = 0.6  # share of that verdict that rests on all four plots facing the middle
    min_score_counted: float = 1  # where the label gives the number of cards, which guards against strays
    min_score: float = 1.3  # where it does not
    max_score_gap: float = 1.3  # below the best card; cards of one photo score alike
    min_spacing: float = 1.8  # cells between two cards' centres; nearer ones overlap
    row_tolerance: float = 1.1  # cells up or down; about half a card


@dataclass(frozen=True)
class NetworkParameters:
    turns: tuple[int, ...] = (1, 2, 3)  # further quarter turns at which the plot network sees a plot
    plain: float = 0.99  # probability of the plot network's kind; a surer one is spared the motif network
    max_plots: int = 12  # the most doubtful of a photo, for speed
    weights: tuple[float, float] = (0.55, 0.7)  # of the two networks' logits, which partly tell the same
    first_sight_effort: int = 2  # times as many plots get a second opinion where no deck can help
    consensus_share: float = 0.8  # of a side's logits at first sight; the best on left-out families; 0 leaves it out


@dataclass(frozen=True)
class LightingParameters:
    sample: int = 10  # plots matched to estimate the light, for speed
    shortlist: int = 3  # templates for each; only clear matches are wanted
    same_plot: float = 0.5  # correlation; two different plots do not often reach it
    min_pairs: int = 4  # fewer show too few colours
    colour_ridge: float = 0.035  # of full scale; colours that the sample lacks are left much as they are


@dataclass(frozen=True)
class ProbeParameters:
    fitted: bool = True  # without probes, a deck knows only the plots that it matches
    kind_l2: float = 0.03  # penalty on the weights; light, as kinds are far apart
    side_l2: float = 0.1  # heavier, as sides differ in fine detail that varies with the photo
    weak_weight: float = 0.2  # of an accepted label beside one that was set
    plausible: float = 0.15  # probability; an accepted label that seems less likely counts for less still


@dataclass(frozen=True)
class RerankParameters:
    learned: bool = True  # without the re-ranker, correlation and agreement are simply added up
    shortlist: int = 20  # templates for each plot; a deck may repeat a drawing that often
    side_bonus: float = 0.025  # correlation per log of agreement; lifts the right one among repeated drawings
    kind_bonus: float = 0.04  # likewise
    familiar: float = 0.65  # correlation; two different drawings seldom reach it
    min_logit: float = -8  # of a poor match whose labels agree; the rest of its card may still vouch for it


@dataclass(frozen=True)
class FusionParameters:
    weak_label_odds: float = 4  # that an accepted label adds; it tips only a reading in doubt
    few_vines: float = 0.2  # share of the plants' unpaved sides; with fewer, the art has none
    min_taught_sides: int = 20  # of plants, before lessons settle whether the art has vines
    stray_closed: float = 0.04  # closed sides for each open one; so few are slips and settle nothing
    temperature: float = 1.2  # divides the logits at first sight; about the least log loss on left-out families
    matches: int = 8  # templates whose labels are blended; as often as a deck repeats one drawing
    max_match: float = 0.9995  # probability; a match is never certain
    max_weak_confidence: float = 0.999  # probability; nor is a label that was only accepted


@dataclass(frozen=True)
class DeckParameters:
    sample: int = 5  # plots matched to see whether the photo is mirrored or a sample, for speed
    unmirrored: float = 0.72  # correlation; a photo that matches this well is the right way round
    mirror_margin: float = 0.06  # correlation; a deck that knows few cards matches either way about equally
    few_matched: float = 0.3  # share of a photo's plots; with fewer, the bundled deck is asked
    bundled_similarity: float = 0.7  # correlation; the plots of a taught deck pass it


@dataclass(frozen=True)
class EditionParameters:
    same_motifs: float = 0.47  # median correlation; other editions' plots stay below it
    same_plot: float = 0.62  # correlation; so do single plots of theirs, nearly always
    min_plots: int = 2  # that match so well; one may be chance
    readable: float = 0.8  # share of the taught kinds that first sight names rightly; such art needs no probe
    same_texture: float = 0.75  # median cosine; plots of one game's tiles pass it under any lamp
    same_style: float = 0.88  # median cosine; two gardens of each of 22 decks pass it, and 1 in 15 of other pairs
    whole_deck: int = 44  # cards; a plot that matches none of so many is hidden or spoiled
    stranger: float = 0.15  # probability that any part of such a plot could be anything
    telling_plots: int = 60  # taught; a garden of this edition would hardly miss a third of the deck


@dataclass(frozen=True)
class StackingParameters:
    max_logit: float = 9  # one glared corner must not outvote the rest of a card
    mate_weight: float = 0.5  # each edge is judged from both its plots
    cardless: float = 4  # minus the log likelihood of a plot that no card can cover; a stray cell or two spoil no stack
    needed: float = 0.75  # probability that a plot's card covers an empty cell; a plot with no diamond gives a half
    beam: int = 12  # stacks kept for each number of plots covered
    max_misfit: float = 0.9  # minus the log likelihood for each plot; single tiles fit any stack worse
    max_misfit_taught: float = 1.6  # likewise, where the deck has cards; it lets through art without diamonds


@dataclass(frozen=True)
class PoseParameters:
    max_disagreement: float = 0.05  # cells; plots that lie further from their card's pose are not of one card


@dataclass(frozen=True)
class DiamondParameters:
    min_radius: float = 0.06  # plot widths from the middle to a tip; a smaller one could not line up a card
    max_radius: float = 0.3  # likewise; a larger one would hide the art
    min_contrast: float = 5.5  # of 255 a pixel; art without diamonds stays below it


@dataclass(frozen=True)
class IdentityParameters:
    by_card: bool = True  # whether the plots of a card are matched as one
    mate_logit: float = 5  # about the log of a deck's plots: once one plot names the card, the others are no surprise
    stray_logit: float = -8  # for a plot that matches while the rest of its card does not
    outlier_logit: float = -4  # for one plot of a recognised card being something else
    sure: float = 0.9  # probability; from here a reading names the taught card


@dataclass(frozen=True)
class CatalogueParameters:
    shortlist: int = 12  # templates for each plot of a new lesson
    # Mean correlation of two views of one card that share 1 to 4 plots; one plot alone may be a repeated drawing.
    same_card: tuple[float, ...] = (0.76, 0.66, 0.6, 0.58)
    min_similarity: float = 0.4  # correlation; of each of those plots
    side_penalty: float = 0.2  # correlation, for each side that differs
    revises: float = 0.9  # probability, from which the label of a checked game replaces an earlier guess
    max_plots: int = 600  # three times a deck, which keeps reading quick


@dataclass(frozen=True)
class CheckParameters:
    recognised: float = 0.9  # probability, of the match and of the kind
    plain: float = 0.99  # probability of a kind that needs no match
    min_contradictions: int = 4  # plots of one photo; fewer are corrections
    on_one_card: int = 2  # plots; likewise
    mistaken_kinds: int = 2  # that first sight may have made of one; a label that lumps more together is a slip
    contradicted: float = 0.45  # share of the recognised plots; a label of another photo gets three in four wrong
    # The share of cards that seem covered plus that of plots on no whole card. Cards that touch may give 0.4.
    garden_signs: float = 0.45
    stray_signs: int = 3  # such cards and plots; one card that is half out of the picture gives as many


@dataclass(frozen=True)
class GalleryParameters:
    known: float = 0.97  # probability, of the match and of each part; such a plot has nothing more to teach
    doubt_removed: float = 0.004  # probability; an answer that removes more is kept, or it would be asked for again
    edited: float = 0.3  # probability; a label that differs from the reading and is less likely was set by a person
    correction_shortlist: int = 8  # other pictures of one plot that a correction can reach
    same_plot: float = 0.85  # correlation; two different plots hardly ever reach it
    corrected_plot: float = 0.65  # correlation; they seldom reach it
    near_best: float = 0.05  # correlation; pictures of one plot differ by about this
    labelled_logit: float = 3  # that a labelled cell holds a plot; the network may still keep it from pulling the grid


@dataclass(frozen=True)
class QualityParameters:
    min_plot_side: float = 34  # pixels; vines and paving are lost below it
    min_sharpness: float = 0.4  # fine detail over coarse; likewise
    min_steadiness: float = 2.45  # the same for slopes, in the worst direction; steady photos give 2.7 or more
    shake_sample: int = 8  # plots; a shake smears all alike
    white: int = 240  # of 255 in every channel; burnt out
    glared: float = 0.45  # share of one plot that is burnt out; too little is left to read
    matched: float = 0.99  # probability; glare does not matter on a plot recognised so surely
    veiled: float = 0.2  # of the way from the other plots' darkest pixels to white; 1 clean photo in 80 has such a plot
    bright: int = 215  # of 255 in every channel, at the middle of such a plot
    white_table: float = 0.1  # share of the usual empty cell; the white is then the table's own
    smeared: tuple[float, float] = (0.25, 0.62)  # of the median plot's detail and sharpness; clean ones keep 0.4, 0.65
    partial: float = 0.5  # probability that a plot beside some object is not whole; from here it counts as covered
    partial_taught: float = 0.05  # the same where the deck knows the art, which then explains no such doubt
    off_table_colour: float = 45  # of 255 from the usual empty cell; a shadow differs less
    shows_a_card: float = 0.18  # share of an empty cell that seems covered; the 97th percentile of 288 clean gardens
    cardless: float = 0.3  # share of the plots; where more lie on no card, the art does not show its cards
    doubtful_gap: float = -5  # logit; above it an empty cell may yet hold a plot
    max_gap: float = 0.45  # probability; a cell that is cut off from the garden is asked about, and never assumed


@dataclass(frozen=True)
class MosaicParameters:
    plot_pixels: int = 110  # as in a usual photo of one garden
    margin: int = 2  # cells of table round the garden
    reach: int = 8  # cells by which the second photo may extend it
    same_plot: float = 0.78  # correlation of two pictures of one plot; a repeated drawing on another card has less
    min_shown: float = 0.25  # share of a plot that both photos must show, for it to be compared
    min_shared: int = 2  # such plots; one may be a repeated drawing
    other_plot: float = 0.4  # correlation; two pictures of one plot have more
    per_clash: int = 6  # plots that agree for each that differs; another garden may hold one card of this one
    spoiled: float = 0.7  # quality below the photo's upper quartile; a plot with half the detail, or half hidden
    agreeing: float = 0.3  # share of the plots in both photos; the others are those that one of them spoils
    max_logit: float = 4  # that a cell holds a plot; beyond it, detail decides
    newer: float = 0.15  # log of the ratio in detail; the second photo was taken to mend the first


@dataclass(frozen=True)
class GardenParameters:
    lattice: LatticeParameters = LatticeParameters()
    refine: RefineParameters = RefineParameters()
    search: SearchParameters = SearchParameters()
    detection: DetectionParameters = DetectionParameters()
    occupancy: OccupancyParameters = OccupancyParameters()
    apart: ApartParameters = ApartParameters()
    layout: LayoutParameters = LayoutParameters()
    networks: NetworkParameters = NetworkParameters()
    lighting: LightingParameters = LightingParameters()
    probe: ProbeParameters = ProbeParameters()
    rerank: RerankParameters = RerankParameters()
    fusion: FusionParameters = FusionParameters()
    decks: DeckParameters = DeckParameters()
    edition: EditionParameters = EditionParameters()
    stacking: StackingParameters = StackingParameters()
    poses: PoseParameters = PoseParameters()
    diamonds: DiamondParameters = DiamondParameters()
    identity: IdentityParameters = IdentityParameters()
    catalogue: CatalogueParameters = CatalogueParameters()
    checks: CheckParameters = CheckParameters()
    gallery: GalleryParameters = GalleryParameters()
    quality: QualityParameters = QualityParameters()
    mosaic: MosaicParameters = MosaicParameters()


PARAMS = GardenParameters()

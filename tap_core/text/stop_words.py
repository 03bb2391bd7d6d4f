"""Words that tell nothing of a text's subject.

The English ones are the project's own: published lists hold `web`, `word`, `point` and `state`,
which are whole fields of research. A singular stands for its plural too.
"""

import numpy as np
import polars as pl
import stopwordsiso
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .tokens import Tokens, term_of

GRAMMAR = """
    a about above according accordingly across after again against al albeit alike all almost alone
    along alongside already also although always am among amongst an and another any anyone anything
    are aren around as at away be became because become becoming been before behind being below
    besides between beyond both but by can cannot cf could despite did didn do does doesn doing don
    done down due during each eg eight either else enough especially et etc even ever every everyone
    everything far few fewer finally first firstly five for four from further furthermore had has
    have having he hence her here hereby herein herself him himself his how however i ie if ii iii
    in indeed inside instead into is isn it its itself iv just largely last latter least less let
    like likewise ll mainly many may me meanwhile might more moreover most mostly much must my
    myself namely nearly neither never nevertheless next nine no none nonetheless nor not nothing
    now of off often on once one only onto or other otherwise our ourselves out outside over overall
    own per perhaps quite rather re really regarding regardless respectively same second secondly
    seven several shall she should since six so some someone something sometimes somewhat still such
    ten than that the their them themselves then there thereby therefore thereof these they third
    this those though three through throughout thus to together too toward towards two under unless
    unlike until up upon us various ve versus very via vs was we well were what whatever when
    whenever where whereas whereby wherein whether which whichever while whilst who whom whose why
    will with within without would yes yet you your
"""

RHETORIC = """
    able abstract accomplish accomplished accurately achieve achieved achieving acknowledge actually
    additional additionally address addressed addressing adopt adopted affect aforementioned aim
    aimed aiming alleviate allow allowed allowing analyse analysed analyze analyzed analyzing appear
    applicable applied apply applying appropriate argue arise article assess assessed associated
    attempt attracted automatically available avoid based become believe best better briefly bring
    called capture carefully carried certain challenging clearly combine combined combining come
    commonly compare compared comparing competitive completely comprehensive comprise comprising
    concerning conclude conclusion conduct conducted confirm consequently consider considerable
    considerably considered considering consist consistently consisting contain containing
    contribute contribution conventional convey corresponding create created creating crucial
    currently deal define defined demonstrate demonstrated demonstrating depend depending derive
    derived describe described describing designed designing desirable desired determine determined
    determining develop developed developing devise different difficult directly discuss discussed
    diverse drawn dubbed easier easily easy effective effectively effectiveness efficacy efficiently
    emerged empirically employ employed employing enable enabled enabling encouraging enhance
    enhancing ensure entire entirely especially essential establish established evaluate evaluated
    evaluating examine examined exhibit exist existing experimentally exploit exploited exploiting
    explore explored exploring extend extensive extensively extremely facilitate facilitating find
    finding focused focusing following found frequently fully gain gained generally get give given
    giving go goes good grateful great greater greatly handle handling help helpful helping
    highlight highly hope identified identify identifying illustrate illustrated implement
    implemented important improve improved improving include included including incorporate
    incorporated incorporating increasingly indicate indicating inherent inspired integrate
    integrates interesting introduce introduced introducing investigate investigated investigating
    investigation involve involved involving known lack lead leading led leverage leverages
    leveraging made main major make making motivate motivated necessary need needed new newly
    notable notably novel numerous observe observed obtain obtainable obtained obtaining offer
    offering outline outperform outperformed outperforming overcome paper particular particularly
    perform performed performing permit play popular possible possibly potentially powerful
    preliminary present presented presenting previous previously primarily produce produced
    producing promising propose proposed proposing prove proved proven provide provided providing
    publicly purpose put quickly reach readily recent recently reduce related relatively relevant
    rely relying remain remarkable report reported represent represented require required requiring
    respect result resulted resulting reveal revealed revisited see seek seem seen serve show
    showcase showed showing shown significant significantly similar similarly simply simultaneously
    specifically studied studying subsequently substantial substantially successful successfully
    suffer sufficient suggest suggested suitable suited superior superiority supporting surpass
    surpassing surprisingly tackle take taken taking tend termed tested thank thesis today try
    typical typically ultimately underlying understand unfortunately unique use used useful
    usefulness using usually utilize utilized utilizing validate validated valuable variety verify
    want way whole widely yield
    本文 提出 方法 研究 进行 实验 结果 表明 基于 使用 通过
"""

FILLER = """
    ability addition advance advantage alternative amount analysis application approach area aspect
    author aware background baseline basic basis benefit better big broad build building built
    capability capable case challenge characteristic combination common comparison complex component
    concern consideration cross current data dataset detail detailed development difference
    difficulty discussion driven effect efficient effort end evaluation example experiment
    experimental fact factor final flexible focus form framework full future gap general goal high
    higher idea impact implementation importance improvement increase increased increasing
    information initial insight interest introduction issue key kind large larger level limitation
    limited literature little long low lower manner method methodology multi multiple nature non
    number objective opportunity order original overview paradigm part performance perspective
    potential practical problem procedure process progress property proposal range real reason
    relationship research researcher role scenario scheme self set setting simple single situation
    small smaller solution solve solving special specific standard step strategy strong study
    success support system task technique term traditional type understanding utility version well
    wide work year
"""
"""Nothing alone, but a part of phrases such as `finite element method` and `user study`."""

_LEAST_SIGNS_OF_LANGUAGE = 3


def is_among(terms: pl.Series, words: str) -> NDArray[np.bool_]:
    return terms.is_in(term_of(pl.Series(words.split(), dtype=pl.String)).implode()).to_numpy()


def foreign_stop_words(tokens: Tokens) -> NDArray[np.bool_]:
    """For each term: is it a stop word of another language, and mostly used in texts in that one?

    So `die` goes from German abstracts, and stays in a corpus on casting.
    """
    languages = ["en", *sorted(stopwordsiso.langs() - {"en"})]
    lists = pl.Series([list(stopwordsiso.stopwords(code)) for code in languages])
    listed = lists.to_frame("word").with_row_index("language").explode("word")
    places = tokens.terms.to_frame("word").with_row_index("term")
    cells = listed.with_columns(term_of(listed["word"])).unique().join(places, on="word")
    cells = cells.filter(pl.col("word").str.contains(r"\p{L}"))
    stops = np.zeros((len(tokens.terms), len(languages)), np.float32)
    stops[cells["term"].to_numpy(), cells["language"].to_numpy()] = 1
    ones = np.ones(len(tokens.term), np.float32)
    uses = csr_array((ones, tokens.term, tokens.start), (tokens.documents, len(tokens.terms)))
    signs = uses @ stops
    spoken = np.where(signs.max(axis=1) >= _LEAST_SIGNS_OF_LANGUAGE, signs.argmax(axis=1), 0)
    foreign = uses[spoken > 0].tocoo()
    is_stop = stops[foreign.col, spoken[spoken > 0][foreign.row]]
    return 2 * np.bincount(foreign.col, is_stop, len(tokens.terms)) > tokens.uses

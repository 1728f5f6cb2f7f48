"""What a scikit-learn user would build: tf-idf of character and word n-grams into a linear SVM."""

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC

from benchmarks.problems import Problem


def rival_choices(problem: Problem) -> list[str]:
    """An author for each unknown text, in order."""
    views = [
        ("characters", TfidfVectorizer(analyzer="char", ngram_range=(2, 4), lowercase=False)),
        ("words", TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, 2))),
    ]
    for _, view in views:
        view.set_params(sublinear_tf=True, min_df=2, max_features=50_000)
    svm = LinearSVC(C=10, class_weight="balanced", random_state=0)
    pipeline = Pipeline([("views", FeatureUnion(views)), ("svm", svm)])
    known = [d for d in problem.corpus.documents if d.author]
    pipeline.fit([problem.raw(d) for d in known], [d.author for d in known])
    return pipeline.predict(
        [problem.raw(d) for d in problem.corpus.documents if not d.author]
    ).tolist()

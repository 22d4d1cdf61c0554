"""The pretrained encoders that the product fetches by itself, and what each is for."""

from sentiment_core.models import (
    BASE_ENCODER,
    DEFAULT_ENCODER,
    LARGE_ENCODER,
    MANY_LANGUAGES_ENCODER,
    MPNET_ENCODER,
    MULTILINGUAL_ENCODER,
)

ENCODER_USES = {
    DEFAULT_ENCODER: "quick sentiment, and themes",
    LARGE_ENCODER: "the most accurate sentiment",
    MANY_LANGUAGES_ENCODER: "sentiment in other languages",
    BASE_ENCODER: "emotions, sarcasm and training",
    MULTILINGUAL_ENCODER: "themes and training in other languages",
    MPNET_ENCODER: "automatic training",
}

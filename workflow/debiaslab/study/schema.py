"""What the models of study, table and manifest files share."""

from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from debiaslab.errors import InputError, unknown

# Such a name becomes part of a path.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
Count = Annotated[int, Field(ge=1, strict=True)]
Seed = Annotated[int, Field(ge=0, lt=2**32, strict=True)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, lt=1)]
Settings = dict[str, Any]  # the keyword arguments of a method or a measure, which checks them itself


class Strict(BaseModel):
    """Refuses an unknown key, and names the nearest known one."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    # The key that a bare text, or a bare list, stands for.
    TEXT_KEY: ClassVar[str] = ""
    LIST_KEY: ClassVar[str] = ""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if isinstance(value, str) and cls.TEXT_KEY:
            return {cls.TEXT_KEY: value}
        if isinstance(value, list) and cls.LIST_KEY:
            return {cls.LIST_KEY: value}
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in value if isinstance(value, dict) else ():
            if key not in known:
                raise ValueError(unknown("key", key, known))
        return value


Model = TypeVar("Model", bound=Strict)


def validated(model: type[Model], content: Any, source: object) -> Model:
    """Check `content`, which came from `source`. The error gives the first bad key's place."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "literal_error":
            message = unknown("value", problem["input"], problem["ctx"]["expected"].split("'")[1::2])
        place = ".".join(map(str, problem["loc"]))
        raise InputError(": ".join(filter(None, [str(source), place, message]))) from None
